import { expect, test } from "vitest";
import { tidySentence } from "../../agents/compose/prose/tidy-sentence.js";

const tidy = (sentence, antecedents?) => tidySentence(sentence, "TideQA", antecedents);

test.each([
  ["We present TideQA, a new benchmark of tide questions.", "TideQA is a benchmark of tide questions."],
  ["TideQA, a dataset for reading tide tables.", "TideQA is a dataset for reading tide tables."],
  ["However, our dataset omits river ports (Lund et al., 2020).", "TideQA omits river ports."],
  [
    "We paid the pilots, as shown in Table 3, and we thanked them.",
    "The authors paid the pilots and they thanked them.",
  ],
  ["Following Orr et al. (2019), the answers are single words.", "The answers are single words."],
  [
    "Scores for TIDEqa lie in [0, 1] for all (1319) items [4].",
    "Scores for TideQA lie in [0, 1] for all (1319) items.",
  ],
  ["There are two metrics: 1) recall; and 2) delay.", "There are two metrics: 1) recall; and 2) delay."],
])("%s reads as a card's sentence", (sentence, text) => expect(tidy(sentence)).toEqual({ text, leans: false }));

test.each([
  "Table 2 lists the harbours that took part.",
  "We describe the collection in the next part.",
  "The steps are as follows.",
  "The corpus, containing many sentences about tides.",
  "The loss is ∑ x over all items.",
])("%s cannot stand on a card", (sentence) => expect(tidy(sentence)).toBeUndefined());

test("a sentence that points back is made whole if it can be, and is marked if not", () => {
  expect(tidy("It has twelve parts.", { it: "TideQA" })).toEqual({ text: "TideQA has twelve parts.", leans: false });
  expect(tidy("It has twelve parts.").leans).toBe(true);
  expect(tidy("We tested them on a small model.").leans).toBe(true);
});
