import { crc32, inflateRawSync } from "node:zlib";
import { InputError, messageOf } from "../../core/errors.js";
import type { ResultFile } from "../../core/ports/result-file.js";
import { badFile, MAX_RECORD_SIZE, recordTooLarge } from "./text.js";
import { unpackZstandard } from "./zstandard.js";

// Zip libraries cannot read Zstandard members, which Inspect writes by default. Offsets are those of PKWARE's APPNOTE.
const END_OF_DIRECTORY = Buffer.from("PK\x05\x06", "latin1");
const ZIP64_END_OF_DIRECTORY = 0x06064b50;
const ZIP64_LOCATOR = 0x07064b50;
const DIRECTORY_ENTRY = 0x02014b50;
const IN_ZIP64_FIELD = 0xffffffff;
const METHOD = { stored: 0, deflate: 8, zstandard: 93 };
/** Logs shrink some twenty-fold. Far more than that is a broken or hostile archive. */
const MAX_EXPANSION = 1000;

interface Member {
  name: Buffer;
  method: number;
  checksum: number;
  packedSize: number;
  size: number;
  offset: number;
}

export interface Zip {
  /** A name that occurs twice means its last entry. */
  names: string[];
  /** Refuses an archive in which a damaged name hides a member. It looks at every member, so it is not done unasked. */
  checkNames(): Promise<void>;
  text(name: string): Promise<string | undefined>;
}

async function bytesOf(file: ResultFile, start: number, length: number): Promise<Buffer> {
  if (length > MAX_RECORD_SIZE) throw recordTooLarge(file);
  if (start < 0 || start + length > file.size) throw new Error("it points past its own end");
  const bytes = await file.slice(start, start + length);
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** Where the directory starts, where the record that follows it does, and how many members it lists. */
async function findDirectory(file: ResultFile): Promise<{ start: number; end: number; count: number }> {
  const tailStart = Math.max(0, file.size - (2 ** 16 + 64));
  const tail = await bytesOf(file, tailStart, file.size - tailStart);
  const at = tail.lastIndexOf(END_OF_DIRECTORY);
  if (at < 0) throw new Error("it has no directory, so it was probably cut off");
  if (at < 20 || tail.readUInt32LE(at - 20) !== ZIP64_LOCATOR)
    return { start: tail.readUInt32LE(at + 16), end: tailStart + at, count: tail.readUInt16LE(at + 10) };
  const end = Number(tail.readBigUInt64LE(at - 12));
  const record = await bytesOf(file, end, 56);
  if (record.readUInt32LE(0) !== ZIP64_END_OF_DIRECTORY) throw new Error("its directory is damaged");
  return { start: Number(record.readBigUInt64LE(48)), end, count: Number(record.readBigUInt64LE(32)) };
}

/** Fills in the fields that were too large for their usual place. */
function widen(member: Member, extra: Buffer): void {
  for (let at = 0; at + 4 <= extra.length; at += 4 + extra.readUInt16LE(at + 2)) {
    if (extra.readUInt16LE(at) !== 1) continue;
    const wide = (["size", "packedSize", "offset"] as const).filter((field) => member[field] === IN_ZIP64_FIELD);
    wide.forEach((field, index) => (member[field] = Number(extra.readBigUInt64LE(at + 4 + 8 * index))));
  }
}

async function listMembers(file: ResultFile): Promise<Member[]> {
  const { start, end, count } = await findDirectory(file);
  if (start > end) throw new Error("its directory is damaged");
  const directory = await bytesOf(file, start, end - start);
  const members: Member[] = [];
  let at = 0;
  while (at + 46 <= directory.length && directory.readUInt32LE(at) === DIRECTORY_ENTRY) {
    const nameEnd = at + 46 + directory.readUInt16LE(at + 28);
    const extraEnd = nameEnd + directory.readUInt16LE(at + 30);
    const member = {
      name: directory.subarray(at + 46, nameEnd),
      method: directory.readUInt16LE(at + 10),
      checksum: directory.readUInt32LE(at + 16),
      packedSize: directory.readUInt32LE(at + 20),
      size: directory.readUInt32LE(at + 24),
      offset: directory.readUInt32LE(at + 42),
    };
    widen(member, directory.subarray(nameEnd, extraEnd));
    members.push(member);
    at = extraEnd + directory.readUInt16LE(at + 32);
  }
  if (members.length !== count || at !== directory.length) throw new Error("its directory is damaged");
  return members;
}

/** Where a member's bytes start, after the header that repeats its name. */
async function locate(file: ResultFile, { name, offset }: Member): Promise<number> {
  const header = await bytesOf(file, offset, 30 + name.length);
  if (header.readUInt16LE(26) !== name.length || !header.subarray(30).equals(name))
    throw new Error("its directory does not match its members");
  return offset + header.length + header.readUInt16LE(28);
}

function unpack(packed: Buffer, { method, size }: Member): Buffer {
  if (method === METHOD.stored) return packed;
  if (method === METHOD.deflate) return inflateRawSync(packed, { maxOutputLength: size + 1 });
  if (method === METHOD.zstandard) return unpackZstandard(packed, size);
  throw new Error(`it uses compression method ${method}`);
}

export async function openZip(file: ResultFile): Promise<Zip> {
  const damaged = (cause: unknown): never => {
    if (cause instanceof InputError) throw cause;
    const problem = cause instanceof RangeError ? "a size or position in it is wrong" : messageOf(cause);
    throw badFile(file, `cannot be unpacked: ${problem}. Get a fresh copy.`, cause);
  };
  const members = await listMembers(file).catch(damaged);
  const byName = new Map(members.map((member) => [member.name.toString(), member]));
  let allowance = MAX_RECORD_SIZE + MAX_EXPANSION * file.size;

  async function read(member: Member): Promise<string> {
    if (member.size > MAX_RECORD_SIZE) throw recordTooLarge(file);
    allowance -= Math.max(member.size, member.packedSize);
    if (allowance < 0) throw new Error(`it grows more than ${MAX_EXPANSION}-fold`);
    const bytes = unpack(await bytesOf(file, await locate(file, member), member.packedSize), member);
    // One changed byte can turn a right answer into a wrong one, and still be valid JSON.
    if (crc32(bytes) !== member.checksum) throw new Error("a member does not match its checksum");
    return bytes.toString();
  }
  return {
    names: [...byName.keys()],
    async checkNames() {
      for (const member of members) await locate(file, member).catch(damaged);
    },
    async text(name) {
      const member = byName.get(name);
      return member && read(member).catch(damaged);
    },
  };
}
