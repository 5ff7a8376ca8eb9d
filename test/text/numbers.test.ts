import fc from "fast-check";
import { expect, test } from "vitest";
import { findNumbers } from "../../core/text/numbers.js";

const valuesIn = (text) => findNumbers(text).map(({ value }) => value);

test.each([
  ["12,102 questions and 47.3% of them", [12102, 47.3]],
  ["70k items, 1.6 million words and 2B tokens", [70000, 1600000, 2e9]],
  ["about seventy thousand, or two hundred and five", [70000, 205]],
  ["a thousand items in twenty-one groups", [1000, 21]],
  ["a kappa of .46", [0.46]],
  ["GPT-3, T5, pass@1 and version 1.2.3", []],
])("%s holds %j", (text, values) => expect(valuesIn(text)).toEqual(values));

test("a number keeps how exactly it was stated", () => {
  expect(findNumbers("about 70k, and 95.6 percent")).toMatchObject([
    { precision: 1000, approximate: true, percent: false },
    { precision: 0.1, approximate: false, percent: true },
  ]);
});

test("any whole number reads back from its place, with or without separators", () => {
  const property = fc.property(fc.nat(1e12), fc.boolean(), (value, grouped) => {
    const written = value.toLocaleString("en-US", { useGrouping: grouped });
    expect(findNumbers(`It has ${written} rows.`)).toMatchObject([{ value, start: 7, end: 7 + written.length }]);
  });
  fc.assert(property, { seed: 1 });
});
