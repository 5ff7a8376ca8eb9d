import { inflateRawSync } from "node:zlib";
import { Decompress } from "fzstd";
import { InputError, messageOf } from "../../core/errors.js";
import type { ResultFile } from "../../core/ports/result-file.js";
import { badFile, MAX_RECORD_SIZE, recordTooLarge } from "./text.js";

// Zip libraries cannot read Zstandard members, which Inspect writes by default. Offsets are those of PKWARE's APPNOTE.
const END_OF_DIRECTORY = Buffer.from("PK\x05\x06", "latin1");
const ZIP64_LOCATOR = 0x07064b50;
const DIRECTORY_ENTRY = 0x02014b50;
const IN_ZIP64_FIELD = 0xffffffff;
const METHOD = { stored: 0, deflate: 8, zstandard: 93 };
/** Logs shrink some twenty-fold. Far more than that is a broken or hostile archive. */
const MAX_EXPANSION = 1000;

interface Member {
  method: number;
  packedSize: number;
  size: number;
  offset: number;
}

export interface Zip {
  /** A name that occurs twice means its last entry. */
  names: string[];
  text(name: string): Promise<string | undefined>;
}

async function bytesOf(file: ResultFile, start: number, length: number): Promise<Buffer> {
  if (length > MAX_RECORD_SIZE) throw recordTooLarge(file);
  if (start < 0 || start + length > file.size) throw new Error("it points past its own end");
  const bytes = await file.slice(start, start + length);
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

async function readDirectory(file: ResultFile): Promise<Buffer> {
  const tailLength = Math.min(file.size, 2 ** 16 + 64);
  const tail = await bytesOf(file, file.size - tailLength, tailLength);
  const end = tail.lastIndexOf(END_OF_DIRECTORY);
  if (end < 0) throw new Error("it has no directory, so it was probably cut off");
  if (end < 20 || tail.readUInt32LE(end - 20) !== ZIP64_LOCATOR) {
    return bytesOf(file, tail.readUInt32LE(end + 16), tail.readUInt32LE(end + 12));
  }
  const record = await bytesOf(file, Number(tail.readBigUInt64LE(end - 12)), 56);
  return bytesOf(file, Number(record.readBigUInt64LE(48)), Number(record.readBigUInt64LE(40)));
}

function widen(member: Member, extra: Buffer): void {
  for (let at = 0; at + 4 <= extra.length; at += 4 + extra.readUInt16LE(at + 2)) {
    if (extra.readUInt16LE(at) !== 1) continue;
    const wide = (["size", "packedSize", "offset"] as const).filter((field) => member[field] === IN_ZIP64_FIELD);
    wide.forEach((field, index) => (member[field] = Number(extra.readBigUInt64LE(at + 4 + 8 * index))));
  }
}

function listMembers(directory: Buffer): Map<string, Member> {
  const members = new Map<string, Member>();
  for (let at = 0; at + 46 <= directory.length && directory.readUInt32LE(at) === DIRECTORY_ENTRY;) {
    const nameEnd = at + 46 + directory.readUInt16LE(at + 28);
    const extraEnd = nameEnd + directory.readUInt16LE(at + 30);
    const member = {
      method: directory.readUInt16LE(at + 10),
      packedSize: directory.readUInt32LE(at + 20),
      size: directory.readUInt32LE(at + 24),
      offset: directory.readUInt32LE(at + 42),
    };
    widen(member, directory.subarray(nameEnd, extraEnd));
    members.set(directory.toString("utf8", at + 46, nameEnd), member);
    at = extraEnd + directory.readUInt16LE(at + 32);
  }
  return members;
}

function unpack(packed: Buffer, { method, size }: Member): Buffer {
  if (method === METHOD.stored) return packed;
  if (method === METHOD.deflate) return inflateRawSync(packed, { maxOutputLength: size + 1 });
  if (method !== METHOD.zstandard) throw new Error(`it uses compression method ${method}`);
  const unpacked = Buffer.alloc(size);
  let length = 0;
  new Decompress((block) => {
    if (length + block.length > size) throw new Error("a member is larger than it says");
    unpacked.set(block, length);
    length += block.length;
  }).push(packed, true);
  return unpacked.subarray(0, length);
}

export async function openZip(file: ResultFile): Promise<Zip> {
  const damaged = (cause: unknown): never => {
    throw cause instanceof InputError ? cause : badFile(file, `cannot be unpacked: ${messageOf(cause)}.`, cause);
  };
  const members = await readDirectory(file).then(listMembers).catch(damaged);
  let allowance = MAX_RECORD_SIZE + MAX_EXPANSION * file.size;

  async function read(member: Member): Promise<string> {
    if (member.size > MAX_RECORD_SIZE) throw recordTooLarge(file);
    allowance -= Math.max(member.size, member.packedSize);
    if (allowance < 0) throw new Error(`it grows more than ${MAX_EXPANSION}-fold`);
    const header = await bytesOf(file, member.offset, 30);
    const start = member.offset + 30 + header.readUInt16LE(26) + header.readUInt16LE(28);
    return unpack(await bytesOf(file, start, member.packedSize), member).toString("utf8");
  }
  return {
    names: [...members.keys()],
    async text(name) {
      const member = members.get(name);
      return member && read(member).catch(damaged);
    },
  };
}
