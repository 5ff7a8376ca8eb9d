import type { Models } from "../../../core/ports/models.js";
import type { Run } from "../../../core/run.js";
import type { Atom, Judgement, Link } from "../atom.js";
import type { Lexicon } from "../lexicon.js";
import type { Case } from "./find-witnesses.js";

const PREMISES = 2;

/** Judges claims that no exact check settles, by retrieval and the entailment model. */
export async function weighClaims(
  cases: Case[],
  lexicon: Lexicon,
  models: Models,
  run: Run,
): Promise<Map<Atom, Judgement>> {
  const judgements = new Map<Atom, Judgement>();
  for (const { atom, witnesses } of cases) {
    const hypothesis = atom.text;
    const statements = witnesses.slice(0, PREMISES).map(({ entry }) => entry.statement);
    const readings = await models.entail(
      statements.map(({ text: premise }) => ({ premise, hypothesis })),
      run,
    );
    const links = statements.map(({ source, start, end }, index): Link => {
      const entails = readings?.[index]?.entails ?? 0;
      return entails > 0.5
        ? { source, start, end, relation: "entails", probability: entails, method: "nli" }
        : { source, start, end, relation: "neutral", method: "search" };
    });
    judgements.set(
      atom,
      readings
        ? { links, reason: "No passage states this." }
        : { links, unverified: true, reason: "It is no quote or typed fact, and no model could read it." },
    );
  }
  return judgements;
}
