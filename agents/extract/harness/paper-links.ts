import { distinct } from "../../../core/collections.js";
import { urlsIn } from "../../../core/text/urls.js";

const PAPER_URL =
  /arxiv\.org\/(abs|pdf|html)\/|aclanthology\.org\/.|aclweb\.org\/anthology\/.|openreview\.net\/(forum|pdf)|\.pdf$/i;
const ARXIV_ID = /(?:arxiv:\s?|eprint\s?=\s?[{"])(\d{4}\.\d{4,5})/gi;

/** The URLs of papers and the arXiv ids that a text mentions. */
export function paperLinksIn(text: string): string[] {
  const urls = urlsIn(text).filter((url) => PAPER_URL.test(url));
  const ids = [...text.matchAll(ARXIV_ID)].flatMap(([, id]) => id ?? []);
  return distinct([...urls, ...ids.filter((id) => !urls.some((url) => url.includes(id)))]);
}
