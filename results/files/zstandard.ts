import { Decompress } from "fzstd";

// The layout of a frame is that of RFC 8878.
const FRAME = 0xfd2fb528;
const RUN_LENGTH_BLOCK = 1;
/** What the zstd program accepts unless it is told otherwise. */
const MAX_WINDOW = 128 * 2 ** 20;

/** Where the frame at `start` ends, and how much earlier output it asks to have kept. */
function measureFrame(packed: Buffer, start: number): { end: number; window: number } {
  if (packed.readUInt32LE(start) !== FRAME) throw new Error("a member is not valid Zstandard");
  const flags = packed.readUInt8(start + 4);
  const isOneSegment = (flags & 0x20) !== 0;
  const sizeAt = start + (isOneSegment ? 5 : 6) + ([0, 1, 2, 4][flags & 3] ?? 0);
  const sizeLength = [Number(isOneSegment), 2, 4, 8][flags >> 6] ?? 0;
  const window = isOneSegment
    ? packed.readUIntLE(sizeAt, Math.min(sizeLength, 6))
    : 2 ** (10 + (packed.readUInt8(start + 5) >> 3));
  let end = sizeAt + sizeLength;
  for (let isLast = false; !isLast;) {
    const block = packed.readUIntLE(end, 3);
    isLast = (block & 1) === 1;
    end += 3 + (((block >> 1) & 3) === RUN_LENGTH_BLOCK ? 1 : block >> 3);
  }
  return { end: end + (flags & 4), window };
}

/** Unpacks frames that should come to `size` bytes. */
export function unpackZstandard(packed: Buffer, size: number): Buffer {
  // fzstd makes whatever window a frame asks for and moves it for every block, so one wrong byte can cost gigabytes.
  for (let at = 0; at < packed.length;) {
    const { end, window } = measureFrame(packed, at);
    if (window > MAX_WINDOW) throw new Error("a member asks for a window of more than 128 MiB");
    at = end;
  }
  const unpacked = Buffer.alloc(size);
  let length = 0;
  new Decompress((block) => {
    if (length + block.length > size) throw new Error("a member is larger than it says");
    unpacked.set(block, length);
    length += block.length;
  }).push(packed, true);
  return unpacked.subarray(0, length);
}
