import type { ReactNode } from "react";
import { valueParts } from "../../../core/card/card.js";
import type { FieldValue } from "../../../core/card/card.js";
import { diffItems, diffWords } from "./diff-values.js";
import type { DiffPart } from "./diff-values.js";

function Part({ change, text }: DiffPart): ReactNode {
  if (change === "same") return text;
  return change === "added" ? <ins>{text}</ins> : <del>{text}</del>;
}

const isList = (value: FieldValue): boolean => typeof value === "object" && value !== null;

export function ValueDiff({ before, after }: { before: FieldValue; after: FieldValue }): ReactNode {
  if (isList(before) || isList(after)) {
    return (
      <ul className="diff items">
        {diffItems(before, after).map((part, index) => (
          <li key={index}>
            <Part {...part} />
          </li>
        ))}
      </ul>
    );
  }
  const parts = diffWords(valueParts(before).join(""), valueParts(after).join(""));
  return (
    <p className="diff">
      {parts.map((part, index) => (
        <Part key={index} {...part} />
      ))}
    </p>
  );
}
