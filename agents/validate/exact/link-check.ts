import type { Corpus } from "../../../core/corpus.js";
import type { Span } from "../../../core/source.js";
import { exactLink, type Atom, type Judgement } from "../atom.js";
import { memoise, type Lexicon } from "../lexicon.js";

const URL_PATTERN =
  /\b(?:https?:\/\/|www\.|(?=(?:github\.com|arxiv\.org|huggingface\.co)\/))[^\s<>"'`()[\]{}|\\]{1,500}/g;
const LABEL_WORDS = 4;

/** The same page under its usual spellings: with or without a scheme, a closing slash or an arXiv version. */
function pageOf(url: string): string {
  return url
    .toLowerCase()
    .replace(/^(?:https?:\/\/)?(?:www\.)?|(?:\.git)?[/.,;:*]{0,4}$/g, "")
    .replace(/^(?:export\.)?arxiv\.org\/(?:abs|pdf)\/(.+?)(?:v\d+)?(?:\.pdf)?$/, "arxiv.org/abs/$1");
}

const pagesOf = memoise(({ sources, facts, statements }: Corpus) => {
  const own = sources.flatMap(({ id, uri }): [string, Span][] => {
    const opening = statements.find(({ source }) => source === id);
    return opening ? [[pageOf(uri), opening]] : [];
  });
  const written = sources.flatMap(({ id, text }) =>
    [...text.matchAll(URL_PATTERN)].map(({ 0: url, index }): [string, Span] => [
      pageOf(url),
      { source: id, start: index, end: index + url.length },
    ]),
  );
  const typed = facts.flatMap((fact): [string, Span][] => (fact.kind === "link" ? [[pageOf(fact.url), fact]] : []));
  return new Map([...own, ...written.reverse(), ...typed]);
});

/** Settles a claim that is an address: a source must give it, or be the page itself. */
export function checkLink({ text }: Atom, { corpus }: Lexicon): Judgement | undefined {
  const urls = text.match(URL_PATTERN) ?? [];
  const label = text.replace(URL_PATTERN, " ").match(/\p{L}+/gu) ?? [];
  if (urls.length === 0 || label.length > LABEL_WORDS) return undefined;
  const spans = urls.map((url) => pagesOf(corpus).get(pageOf(url)));
  return spans.every((span) => span !== undefined)
    ? { links: spans.map((span) => exactLink(span, "entails", "fact")) }
    : { links: [], reason: "No source gives this address." };
}
