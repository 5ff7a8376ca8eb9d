import { storable } from "./clean.js";

function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  return "utf-8";
}

/** A text file as people save it (UTF-8 or UTF-16 with a byte-order mark, or Windows-1252), with LF line ends. */
export function decodeText(bytes: Uint8Array): string {
  let text: string;
  try {
    text = new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    // Node 20 takes a Latin-1 shortcut, and loses curly quotes, unless it is decoding a stream.
    text = new TextDecoder("windows-1252").decode(bytes, { stream: true });
  }
  return storable(text.replace(/\r\n?/g, "\n"));
}
