import type { BenchmarkRequest } from "../../core/benchmark.js";
import type { Card } from "../../core/card/card.js";

const PAPER = /^https?:\/\/(?:www\.)?(?:arxiv\.org\/(?:abs|pdf)|aclanthology\.org|openreview\.net)\/\S/;
const HUB_DATASET = /^https?:\/\/huggingface\.co\/datasets\/([\w.-]+(?:\/[\w.-]+)?)/;
const WEB_ADDRESS = /https?:\/\/[^\s<>"()[\]]{1,500}/g;
const MOST_PAGES = 2;
/** A card is someone else's file: its name must not be taken for a path or a prefixed id. */
const PLAIN_NAME = /^[\p{L}\d][^/\\:]*$/u;

/** Ways to find a card's sources from its own links and names, the surest first. What the user gave always wins. */
export function requestsFor({ benchmark_details: details }: Card, given: BenchmarkRequest): BenchmarkRequest[] {
  if (given.benchmark || given.paper || given.hub || given.sources?.length) return [given];
  const links = details.resources
    .flatMap((item) => item.match(WEB_ADDRESS) ?? [])
    .map((url) => url.replace(/[.,;]$/, ""));
  const papers = links.filter((url) => PAPER.test(url));
  const hub = links.flatMap((url) => HUB_DATASET.exec(url)?.[1] ?? [])[0];
  const pages = links.filter((url) => !PAPER.test(url) && !HUB_DATASET.test(url)).slice(0, MOST_PAGES);
  const names = [details.name?.replace(/[(:].*/s, ""), details.abbreviation].flatMap((name) => name?.trim() || []);
  // Of several papers, only the resolver's identity check can tell which one introduces the benchmark.
  const paper = papers.length === 1 ? papers[0] : undefined;
  const byName = [...new Set(names)].filter((name) => PLAIN_NAME.test(name)).map((benchmark) => ({ benchmark, paper }));
  return [
    ...(hub ? [{ benchmark: `hf:${hub}`, paper }] : []),
    ...byName,
    ...papers.slice(0, 1).map((benchmark) => ({ benchmark })),
    ...(pages.length > 0 ? [{ sources: pages }] : []),
  ];
}
