import type { ConvertibleConfig } from "../model-config.js";
import { encodeFirstToken } from "./encoder.js";
import type { Layers } from "./layers.js";

const BERT = { prefix: "bert", projections: { query: "query", key: "key", value: "value" } };

/** The pooled state that a BERT classifier reads. */
export function poolBert(layers: Layers, config: ConvertibleConfig): string {
  const { graph, weights } = layers;
  const ids = graph.sequenceInput("input_ids");
  const rowsOf = (name: string, indices: string): string => {
    const { rows, columns, values } = weights.matrix(`bert.embeddings.${name}.weight`);
    return graph.op("Gather", [graph.constant(values, [rows, columns]), indices]);
  };
  const sum = graph.op("Sum", [
    layers.lookUp(ids, "bert.embeddings.word_embeddings"),
    rowsOf("position_embeddings", graph.positionsOf(ids)),
    rowsOf("token_type_embeddings", graph.sequenceInput("token_type_ids")),
  ]);
  const first = encodeFirstToken(layers, config, BERT, layers.normalise(sum, "bert.embeddings.LayerNorm"));
  return graph.op("Tanh", [layers.dense(first, "bert.pooler.dense")]);
}
