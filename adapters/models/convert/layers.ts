import { type Graph, TYPE } from "./graph.js";
import { largestMagnitude, type Matrix, pickRows, quantiseRows, rowOf, transpose } from "./matrix.js";
import type { Safetensors } from "./safetensors.js";

/** Activations as bytes around `ZERO`, with a scale for each token. */
export interface Quantised {
  bytes: string;
  scales: string;
}

const ZERO = 128;
/** GELU is never below minus this. */
const GELU_DIP = 0.17;
/**
 * A few feed-forward neurons of DeBERTa-v3 have weights a hundred times the usual. Rounding the others on their scale
 * is what ruins a plain 8-bit copy, so this many of the heaviest stay in floating point.
 */
const HEAVY_NEURONS = 32;

/**
 * A processor without VNNI adds neighbouring products in 16 bits. Scaling by the largest sum of two neighbours rules
 * out overflow there.
 */
function largestPair(row: Float32Array): number {
  let largest = largestMagnitude(row);
  for (let at = 0; at < row.length; at += 2) largest = Math.max(largest, Math.abs((row[at] ?? 0) + (row[at + 1] ?? 0)));
  return largest;
}

/** The parts of an encoder, over values shaped [tokens, width]. A `name` is that of the weights. */
export class Layers {
  constructor(
    readonly graph: Graph,
    readonly weights: Safetensors,
    private readonly epsilon: number,
  ) {}

  /** Rows of a table that is kept in 8 bits. */
  lookUp(ids: string, name: string): string {
    const { graph } = this;
    const table = this.weights.matrix(`${name}.weight`);
    const { values, scales } = quantiseRows(table, largestMagnitude);
    const rows = graph.op("Gather", [graph.constant(values, [table.rows, table.columns]), ids]);
    const rowScales = graph.op("Gather", [graph.constant(scales, [table.rows, 1]), ids]);
    return graph.op("Mul", [graph.op("Cast", [rows], { to: TYPE.float }), rowScales]);
  }

  normalise(input: string, name: string): string {
    const inputs = [input, this.vector(`${name}.weight`), this.vector(`${name}.bias`)];
    return this.graph.op("LayerNormalization", inputs, { epsilon: { float: this.epsilon } });
  }

  /** Each token has its own scale, so one extreme token does not blur the others. */
  quantise(input: string, magnitudes = this.graph.op("Abs", [input]), leastPeak = 1e-6): Quantised {
    const { graph } = this;
    const peaks = graph.op("Max", [
      graph.op("ReduceMax", [magnitudes], { axes: [1], keepdims: 0 }),
      graph.scalar(leastPeak),
    ]);
    const scales = graph.op("Div", [peaks, graph.scalar(127)]);
    const zeros = graph.op("Expand", [graph.constant(Uint8Array.of(ZERO)), graph.op("Shape", [scales])]);
    return {
      bytes: graph.op("QuantizeLinear", [input, scales, zeros], { axis: 0 }),
      scales: graph.op("Unsqueeze", [scales, graph.integers(1)]),
    };
  }

  /** A dense layer, in floating point or, for a quantised input, in 8 bits. */
  dense(input: string | Quantised, name: string): string {
    const product = this.multiply(input, this.weights.matrix(`${name}.weight`));
    return this.graph.op("Add", [product, this.vector(`${name}.bias`)]);
  }

  denseGelu(input: string, name: string): string {
    const product = this.multiply(input, this.weights.matrix(`${name}.weight`));
    return this.graph.op("BiasGelu", [product, this.vector(`${name}.bias`)]);
  }

  feedForward(input: string, upName: string, downName: string): string {
    const { graph, weights } = this;
    const [up, bias] = [weights.matrix(`${upName}.weight`), weights.matrix(`${upName}.bias`)];
    const down = transpose(weights.matrix(`${downName}.weight`));
    const byWeight = Array.from({ length: down.rows }, (_, row) => ({ row, peak: largestMagnitude(rowOf(down, row)) }))
      .sort((a, b) => b.peak - a.peak)
      .map(({ row }) => row);
    const heavy = byWeight.slice(0, Math.min(HEAVY_NEURONS, down.rows / 2));
    const light = byWeight.slice(heavy.length).sort((a, b) => a - b);
    const fire = (from: string | Quantised, neurons: number[]): string =>
      graph.op("BiasGelu", [
        this.multiply(from, pickRows(up, neurons)),
        graph.constant(pickRows(bias, neurons).values),
      ]);

    const fired = fire(this.quantise(input), light);
    const sum = graph.op("Add", [
      this.multiply(this.quantise(fired, fired, GELU_DIP), transpose(pickRows(down, light))),
      this.multiply(fire(input, heavy), transpose(pickRows(down, heavy))),
    ]);
    return graph.op("Add", [sum, this.vector(`${downName}.bias`)]);
  }

  /** `weight` has a row for each output. */
  private multiply(input: string | Quantised, weight: Matrix): string {
    const { graph } = this;
    const shape = [weight.columns, weight.rows];
    if (typeof input === "string") return graph.op("MatMul", [input, graph.constant(transpose(weight).values, shape)]);
    const { values, scales } = quantiseRows(weight, largestPair);
    const turned = new Int8Array(transpose({ ...weight, values: new Float32Array(values) }).values);
    const product = graph.op("MatMulIntegerToFloat", [
      input.bytes,
      graph.constant(turned, shape),
      graph.scalar(1),
      graph.constant(scales),
      graph.constant(Uint8Array.of(ZERO), []),
    ]);
    return graph.op("Mul", [product, input.scales]);
  }

  private vector(name: string): string {
    return this.graph.constant(this.weights.vector(name));
  }
}
