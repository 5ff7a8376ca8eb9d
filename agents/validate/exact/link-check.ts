import type { Corpus } from "../../../core/corpus.js";
import type { Span } from "../../../core/source.js";
import { pageKey } from "../../../core/text/urls.js";
import { exactLink, type Atom, type Judgement } from "../atom.js";
import { memoise, type Lexicon } from "../lexicon.js";

const URL_PATTERN =
  /\b(?:https?:\/\/|www\.|(?=(?:github\.com|arxiv\.org|huggingface\.co)\/))[^\s<>"'`()[\]{}|\\]{1,500}/g;
const LABEL_WORDS = 4;

const pagesOf = memoise(({ sources, facts, statements }: Corpus) => {
  const own = sources.flatMap(({ id, uri }): [string, Span][] => {
    const opening = statements.find(({ source }) => source === id);
    return opening ? [[pageKey(uri), opening]] : [];
  });
  const written = sources.flatMap(({ id, text }) =>
    [...text.matchAll(URL_PATTERN)].map(({ 0: url, index }): [string, Span] => [
      pageKey(url),
      { source: id, start: index, end: index + url.length },
    ]),
  );
  const typed = facts.flatMap((fact): [string, Span][] => (fact.kind === "link" ? [[pageKey(fact.url), fact]] : []));
  return new Map([...own, ...written.reverse(), ...typed]);
});

/** Settles a claim that is an address: a source must give it, or be the page itself. */
export function checkLink({ text }: Atom, { corpus }: Lexicon): Judgement | undefined {
  const urls = text.match(URL_PATTERN) ?? [];
  const label = text.replace(URL_PATTERN, " ").match(/\p{L}+/gu) ?? [];
  if (urls.length === 0 || label.length > LABEL_WORDS) return undefined;
  const spans = urls.map((url) => pagesOf(corpus).get(pageKey(url)));
  return spans.every((span) => span !== undefined)
    ? { links: spans.map((span) => exactLink(span, "entails", "fact")) }
    : { links: [], reason: "No source gives this address." };
}
