import { unique } from "./values.js";

const URL_IN_PROSE = /https?:\/\/[^\s<>"'`()[\]{}|\\…]+/g;
const PAPER_URL =
  /arxiv\.org\/(abs|pdf|html)\/|aclanthology\.org\/.|aclweb\.org\/anthology\/.|openreview\.net\/(forum|pdf)|\.pdf$/i;
const ARXIV_ID = /(?:arxiv:\s?|eprint\s?=\s?[{"])(\d{4}\.\d{4,5})/gi;

export function urlsIn(text: string): string[] {
  return (text.match(URL_IN_PROSE) ?? []).map((url) => url.replace(/[.,;:*]{1,3}$/, ""));
}

/** The URLs of papers and the arXiv ids that a text mentions. */
export function paperLinksIn(text: string): string[] {
  const urls = urlsIn(text).filter((url) => PAPER_URL.test(url));
  const ids = [...text.matchAll(ARXIV_ID)].flatMap(([, id]) => id ?? []);
  return unique([...urls, ...ids.filter((id) => !urls.some((url) => url.includes(id)))]);
}
