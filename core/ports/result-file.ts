/** A file of evaluation results, which may be far larger than memory. */
export interface ResultFile {
  /** With `/` between folders. Files of one run are matched by their folder and name. */
  readonly path: string;
  readonly size: number;
  /** True if it was only found in a folder: it is then passed over, rather than refused, if it holds no results. */
  readonly found?: boolean;
  /** Its bytes from the start. May be called more than once. */
  stream(): AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
  slice(start: number, end: number): Promise<Uint8Array>;
}

const CHUNK_BYTES = 2 ** 20;

/** An upload, or any other file that is already in memory. */
export function resultFileOf(path: string, bytes: Uint8Array, found = false): ResultFile {
  return {
    path,
    found,
    size: bytes.length,
    *stream() {
      for (let start = 0; start < bytes.length; start += CHUNK_BYTES) yield bytes.subarray(start, start + CHUNK_BYTES);
    },
    slice: (start, end) => Promise.resolve(bytes.subarray(start, end)),
  };
}
