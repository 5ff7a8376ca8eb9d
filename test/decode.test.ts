import { expect, test } from "vitest";
import { decodeText } from "../core/text/decode.js";

test.each([
  ["UTF-8 with a mark and CRLF", Buffer.from("\uFEFFcafé “x”\r\n")],
  ["UTF-16LE", Buffer.from("\uFEFFcafé “x”\r\n", "utf16le")],
  ["UTF-16BE", Buffer.from("\uFEFFcafé “x”\r", "utf16le").swap16()],
  ["Windows-1252", Buffer.from([0x63, 0x61, 0x66, 0xe9, 0x20, 0x93, 0x78, 0x94, 0x0a])],
])("%s gives the clean text", (_, bytes) => {
  expect(decodeText(bytes)).toBe("café “x”\n");
});
