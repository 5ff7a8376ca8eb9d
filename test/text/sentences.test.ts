import fc from "fast-check";
import { expect, test } from "vitest";
import { splitSentences } from "../../core/text/sentences.js";

test.each([
  [["Orr et al. (2019) count 4.5 tides.", "We count two."]],
  [["See Fig. 2, e.g. Dover.", "It is in the U.S. Tide Atlas."]],
  [["It is short (one line. No more) and plain.", "bAbI is longer."]],
  [["Details are in Appendix B.", "The rest is here."]],
  [["Is it high water?", "“Not yet.”", "3 hours remain."]],
])("%j splits where its sentences end", (sentences) => {
  expect(splitSentences(sentences.join(" "))).toEqual(sentences);
});

test("the sentences of any text hold all of it, in order", () => {
  const pieces = fc.constantFrom("We", "et al.", ". ", "? ", "(", ")", "“", "”", " ", "\n", "3.5", "A.", "tide");
  const property = fc.property(fc.array(pieces, { maxLength: 40 }), (parts) => {
    const text = parts.join("");
    expect(splitSentences(text).join("").replace(/\s/g, "")).toBe(text.replace(/\s/g, ""));
  });
  fc.assert(property, { seed: 2 });
});
