import { useEffect, useState } from "react";
import type { RefObject } from "react";
import type { Range as TextRange } from "../../../core/source.js";

/** The selected part of a source. Each piece of its text carries its offset in `data-at`. */
function selectedIn(container: HTMLElement): TextRange | undefined {
  const selection = getSelection();
  if (!selection || selection.rangeCount === 0 || selection.toString().trim() === "") return undefined;
  const range = selection.getRangeAt(0);
  const covered = [...container.querySelectorAll<HTMLElement>("[data-at]")].flatMap(({ dataset, firstChild: node }) => {
    if (!(node instanceof Text) || !range.intersectsNode(node)) return [];
    const at = Number(dataset.at);
    const start = at + (node === range.startContainer ? range.startOffset : 0);
    const end = at + (node === range.endContainer ? range.endOffset : node.length);
    return end > start ? [{ start, end }] : [];
  });
  const [first, last] = [covered[0], covered.at(-1)];
  return first && last && { start: first.start, end: last.end };
}

export function useSelection(container: RefObject<HTMLElement | null>): TextRange | undefined {
  const [selected, setSelected] = useState<TextRange>();
  useEffect(() => {
    const update = (): void => setSelected(container.current ? selectedIn(container.current) : undefined);
    document.addEventListener("selectionchange", update);
    return () => document.removeEventListener("selectionchange", update);
  }, [container]);
  return selected;
}
