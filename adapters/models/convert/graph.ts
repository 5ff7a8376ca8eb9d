import { encode, type Message } from "./protobuf.js";

/** ONNX's numbers for element types. The field numbers below are those of onnx.proto. */
export const TYPE = { float: 1, uint8: 2, int8: 3, int32: 6, int64: 7 } as const;

type Values = Float32Array | Uint8Array | Int8Array | Int32Array | BigInt64Array;
/** An attribute is an integer, a list of integers, or a float. */
type Attributes = Record<string, number | number[] | { float: number }>;

const IR_VERSION = 8;
const OPSET = 17;
const RUNTIME_DOMAIN = "com.microsoft";
const RUNTIME_OPERATORS = new Set(["Gelu", "MatMulIntegerToFloat"]);
/** Larger tensors go in the data file, which the runtime maps into memory, so that processes share it. */
const INLINE_BYTES = 16_384;
const ALIGNMENT = 4096;

function typeOf(values: Values): number {
  if (values instanceof Float32Array) return TYPE.float;
  if (values instanceof Uint8Array) return TYPE.uint8;
  if (values instanceof Int8Array) return TYPE.int8;
  return values instanceof Int32Array ? TYPE.int32 : TYPE.int64;
}

function attribute([name, value]: [string, Attributes[string]]): Message {
  if (typeof value === "number") return { 1: name, 3: value, 20: 2 };
  return Array.isArray(value) ? { 1: name, 8: value, 20: 7 } : { 1: name, 2: Float32Array.of(value.float), 20: 1 };
}

function valueInfo(name: string, type: number, shape?: (number | string)[]): Message {
  const dimensions = shape?.map((size): Message => (typeof size === "number" ? { 1: size } : { 2: size }));
  return { 1: name, 2: { 1: { 1: type, 2: dimensions && { 1: dimensions } } } };
}

/** Writes an ONNX model. Each method adds a value to the graph and returns its name. */
export class Graph {
  /** The contents of the data file, in order. */
  readonly data: Uint8Array[] = [];
  private dataBytes = 0;
  private readonly nodes: Message[] = [];
  private readonly constants: Message[] = [];
  private readonly inputs: Message[] = [];

  /** Without a data file, every tensor goes in the model file. */
  constructor(private readonly dataFileName?: string) {}

  /** An input that is a batch of one sequence of ids, as a vector. */
  sequenceInput(name: string): string {
    this.inputs.push(valueInfo(name, TYPE.int64, [1, "tokens"]));
    return this.op("Reshape", [name, this.integers(-1)]);
  }

  /** 0, 1, 2 and so on, for each item of a vector. */
  positionsOf(vector: string): string {
    return this.op("Range", [this.scalar(0n), this.op("Size", [vector]), this.scalar(1n)]);
  }

  constant(values: Values, shape: number[] = [values.length]): string {
    const name = `constant${this.constants.length}`;
    const bytes = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
    const content = this.dataFileName && bytes.length > INLINE_BYTES ? this.external(bytes) : { 9: bytes };
    this.constants.push({ 1: shape, 2: typeOf(values), 8: name, ...content });
    return name;
  }

  integers(...values: number[]): string {
    return this.constant(BigInt64Array.from(values, BigInt));
  }

  scalar(value: number | bigint): string {
    return this.constant(typeof value === "bigint" ? BigInt64Array.of(value) : Float32Array.of(value), []);
  }

  op(type: string, inputs: string[], attributes: Attributes = {}, name = `${type}${this.nodes.length}`): string {
    const domain = RUNTIME_OPERATORS.has(type) ? RUNTIME_DOMAIN : undefined;
    this.nodes.push({ 1: inputs, 2: name, 3: name, 4: type, 5: Object.entries(attributes).map(attribute), 7: domain });
    return name;
  }

  /** The model file, with `value` as its one output. */
  finish(value: string, name: string): Uint8Array {
    const output = valueInfo(this.op("Identity", [value], {}, name), TYPE.float);
    return encode({
      1: IR_VERSION,
      2: "benchcard",
      7: { 1: this.nodes, 2: "classifier", 5: this.constants, 11: this.inputs, 12: output },
      8: [{ 2: OPSET }, { 1: RUNTIME_DOMAIN, 2: 1 }],
    });
  }

  private external(bytes: Uint8Array): Message {
    const place = { location: this.dataFileName, offset: this.dataBytes, length: bytes.length };
    const padding = (ALIGNMENT - (bytes.length % ALIGNMENT)) % ALIGNMENT;
    this.data.push(bytes, new Uint8Array(padding));
    this.dataBytes += bytes.length + padding;
    return { 13: Object.entries(place).map(([key, value]) => ({ 1: key, 2: String(value) })), 14: 1 };
  }
}
