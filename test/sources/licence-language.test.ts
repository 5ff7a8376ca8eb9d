import fc from "fast-check";
import { expect, test } from "vitest";
import { findLanguages, languageName } from "../../core/language.js";
import { findLicences, normaliseLicence } from "../../core/licence.js";

test.each([
  ["apache-2.0", "Apache-2.0"],
  ["Apache License, Version 2.0", "Apache-2.0"],
  ["Apache License 1.1", "Apache-1.1"],
  ["Apache Software License", "Apache-2.0"],
  ["mit", "MIT"],
  ["CC BY-NC 4.0", "CC-BY-NC-4.0"],
  ["cc-by-nc-sa-3.0", "CC-BY-NC-SA-3.0"],
  ["CC-BY-SA", "CC-BY-SA"],
  ["Creative Commons Attribution-NonCommercial-NoDerivatives 4.0 International", "CC-BY-NC-ND-4.0"],
  ["Creative Commons Attribution-ShareAlike 4.0", "CC-BY-SA-4.0"],
  ["https://creativecommons.org/licenses/by-nc/2.5/", "CC-BY-NC-2.5"],
  ["cc0-1.0", "CC0-1.0"],
  ["GNU Lesser General Public License v3", "LGPL-3.0"],
  ["GPLv3", "GPL-3.0"],
  ["bsd-3-clause", "BSD-3-Clause"],
  ["odc-by", "ODC-By-1.0"],
  ["unknown", undefined],
  ["other", undefined],
  ["constructor", undefined],
])("the licence %s is %s", (text, id) => {
  expect(normaliseLicence(text)).toBe(id);
});

test("licences are found in prose, and their namesakes are not", () => {
  const prose = "Made at MIT with Apache Spark. The code has the MIT License, and the data is under CC BY-NC 4.0.";
  const found = findLicences(prose).map(({ licence, start, end }) => [licence, prose.slice(start, end)]);
  expect(found).toEqual([
    ["MIT", "MIT License"],
    ["CC-BY-NC-4.0", "CC BY-NC 4.0"],
  ]);
});

test("no clause of a Creative Commons licence is lost, however it is written", () => {
  const clauses = fc.constantFrom([], ["NC"], ["SA"], ["ND"], ["NC", "SA"], ["NC", "ND"]);
  const property = fc.property(clauses, fc.constantFrom("-", " ", "_", "‑"), fc.boolean(), (parts, gap, lower) => {
    const written = ["CC", "BY", ...parts, "4.0"].join(gap);
    expect(normaliseLicence(lower ? written.toLowerCase() : written)).toBe(["CC-BY", ...parts, "4.0"].join("-"));
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  ["no", "Norwegian"],
  ["en-US", "English"],
  ["deu_Latn", "German"],
  ["bn", "Bengali"],
  ["english", "English"],
  ["Farsi", "Persian"],
  ["multilingual", undefined],
  ["und", undefined],
  ["code", undefined],
])("the language %s is %s", (code, name) => {
  expect(languageName(code)).toBe(name);
});

test("languages are found in prose by their capital letter", () => {
  const found = findLanguages("We polish the Polish and Mandarin questions in Latin script.");
  expect(found.map(({ language }) => language)).toEqual(["Polish", "Chinese"]);
});
