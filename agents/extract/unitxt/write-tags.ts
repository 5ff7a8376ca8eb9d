import { distinct } from "../../../core/collections.js";
import { languageName } from "../../../core/language.js";
import { normaliseLicence } from "../../../core/licence.js";
import { readSizeBand } from "../../../core/size-band.js";
import type { SourceWriter } from "../../../core/source-writer.js";
import { joinList } from "../../../core/text/phrases.js";
import { type Mapping, textsOf } from "../../../core/values.js";

interface Tagged {
  name: string;
  /** Set when the cards load one part of a data set: their tags were written for all of it. */
  whole?: string;
}

/** Writes what the cards' `__tags__` say. */
export function writeTags(writer: SourceWriter, { name, whole }: Tagged, tags: Mapping[]): void {
  const tagged = (...keys: string[]): string[] =>
    distinct(tags.flatMap((each) => keys.flatMap((key) => textsOf(each[key]))));
  const owner = whole ? `the whole ${whole} data set` : name;

  for (const licence of distinct(tagged("license", "licenses").flatMap((tag) => normaliseLicence(tag) ?? []))) {
    writer.sentence(`Unitxt gives the licence of ${name} as ${licence}.`, { kind: "licence", licence, covers: "data" });
  }

  const languages = distinct(tagged("language", "languages").flatMap((tag) => languageName(tag) ?? []));
  if (languages.length > 1 && whole) {
    writer.sentence(`Unitxt lists the languages of ${owner} as ${joinList(languages)}.`);
  } else if (languages.length > 0) {
    const facts = languages.map((language) => ({ kind: "language" as const, language }));
    writer.sentence(`According to Unitxt, ${name} is in ${joinList(languages)}.`, ...facts);
  }

  for (const modality of tagged("modality", "modalities")) {
    writer.sentence(`According to Unitxt, ${name} holds ${modality} data.`, { kind: "modality", modality });
  }

  // Several bands are those of several configurations, and nothing says which is which.
  const [band, ...otherBands] = tagged("size_categories");
  const size = band && otherBands.length === 0 ? readSizeBand(band) : undefined;
  if (size) writer.sentence(`According to Unitxt, ${owner} has ${size.words} rows.`, ...(whole ? [] : [size.fact]));
}
