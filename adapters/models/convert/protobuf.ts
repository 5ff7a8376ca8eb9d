/** A Protocol Buffers message by field number. A number is a varint, and a list repeats its field. */
export interface Message {
  [field: number]: Value | Value[] | undefined;
}
type Value = number | string | Uint8Array | Float32Array | Message;

const WIRE = { varint: 0, bytes: 2, float: 5 };

function varint(value: number): Uint8Array {
  const bytes: number[] = [];
  let rest = BigInt.asUintN(64, BigInt(value));
  for (; rest > 127n; rest >>= 7n) bytes.push(Number(rest & 127n) | 128);
  return Uint8Array.of(...bytes, Number(rest));
}

function encodeField(field: number, value: Value): Uint8Array[] {
  if (typeof value === "number") return [varint(field * 8 + WIRE.varint), varint(value)];
  if (value instanceof Float32Array) return [varint(field * 8 + WIRE.float), new Uint8Array(value.buffer)];
  const bytes = typeof value === "string" ? Buffer.from(value) : value instanceof Uint8Array ? value : encode(value);
  return [varint(field * 8 + WIRE.bytes), varint(bytes.length), bytes];
}

export function encode(message: Message): Uint8Array {
  const fields = Object.entries(message) as [string, Message[number]][];
  return Buffer.concat(
    fields.flatMap(([field, values = []]) => [values].flat().flatMap((value) => encodeField(Number(field), value))),
  );
}
