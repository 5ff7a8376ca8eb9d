import { z } from "zod";
import { SourceError } from "../../core/errors.js";
import { DAY_MS, replyText } from "../../core/http-reply.js";
import type { Http } from "../../core/ports/http.js";
import type { Arxiv, PaperRecord } from "../../core/ports/paper-index.js";
import type { Run } from "../../core/run.js";
import { oneLine } from "../../core/text/clean.js";
import { termsOf } from "../../core/text/terms.js";

const MAX_RESULTS = 25;
const MAX_TITLE_WORDS = 8;

const text = z.string().catch("").transform(oneLine);
const entrySchema = z.object({
  id: text,
  title: text,
  summary: text,
  author: z.array(z.object({ name: text })).catch([]),
});
const feedSchema = z.object({ feed: z.union([z.literal(""), z.object({ entry: z.array(entrySchema).default([]) })]) });

async function readFeed(xml: string): Promise<PaperRecord[]> {
  const { XMLParser } = await import("fast-xml-parser");
  const isArray = (name: string): boolean => name === "entry" || name === "author";
  try {
    const { feed } = feedSchema.parse(new XMLParser({ isArray, parseTagValue: false, htmlEntities: true }).parse(xml));
    // An error is a feed too, whose one entry has no abstract page.
    return (feed === "" ? [] : feed.entry)
      .filter(({ id }) => id.includes("/abs/"))
      .map(({ id, title, summary, author }) => ({
        url: `https://arxiv.org/abs/${id.split("/abs/")[1]}`,
        title,
        abstract: summary,
        authors: author.map(({ name }) => name),
      }));
  } catch (cause) {
    throw new SourceError("arXiv's answer is not a list of papers. Check BENCHCARD_ARXIV_URL.", {
      code: "source_malformed",
      cause,
    });
  }
}

/** Only letters and digits, so that no text becomes an operator of arXiv's query language. */
const wordsIn = (phrase: string): string[] => phrase.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];

export function arxivClient(http: Http, baseUrl: string): Arxiv {
  async function query(parameters: Record<string, string>, run: Run): Promise<PaperRecord[]> {
    const search = new URLSearchParams({ ...parameters, max_results: String(MAX_RESULTS) }).toString();
    return readFeed(replyText(await http.get(`${baseUrl}/api/query?${search}`, { freshMs: DAY_MS }, run)));
  }

  return {
    name: "arXiv",
    records: async (ids, run) => (ids.length === 0 ? [] : query({ id_list: ids.join(",") }, run)),
    searchPhrase: (phrase, within, run) =>
      query({ search_query: `${within === "title" ? "ti" : "abs"}:"${wordsIn(phrase).join(" ")}"` }, run),
    // By words and not by phrase, since citations often have a title's words in another order.
    async searchTitle(title, run) {
      const words = wordsIn(title).filter((word) => word.length > 1 && termsOf(word).length > 0);
      const terms = words.slice(0, MAX_TITLE_WORDS).map((word) => `ti:${word}`);
      return terms.length === 0 ? [] : query({ search_query: terms.join(" AND ") }, run);
    },
  };
}
