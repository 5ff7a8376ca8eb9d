import { once } from "node:events";
import { createServer } from "node:http";
import { onTestFinished } from "vitest";
import { Graph } from "../../adapters/models/convert/graph.js";

const WORDS = "[PAD] [UNK] [CLS] [SEP] tide moon sea rises falls".split(" ");
const WIDTH = 16;

/** Arbitrary but fixed numbers. */
const noise = (length, seed) =>
  Float32Array.from({ length }, (_, at) => Math.sin((at + 1) * (at + seed) * 12.9898) / 2);

function safetensors(shapes) {
  let offset = 0;
  const tensors = Object.values(shapes).map(([rows, columns = 1], seed) =>
    Buffer.from(noise(rows * columns, seed).buffer),
  );
  const entries = Object.entries(shapes).map(([name, shape], at) => [
    name,
    { dtype: "F32", shape, data_offsets: [offset, (offset += tensors[at].length)] },
  ]);
  const header = Buffer.from(JSON.stringify(Object.fromEntries(entries)));
  return Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(header.length)).buffer), header, ...tensors]);
}

const tokenizer = JSON.stringify({
  added_tokens: WORDS.slice(0, 4).map((content, id) => ({ id, content, special: true })),
  normalizer: { type: "BertNormalizer", lowercase: true },
  pre_tokenizer: { type: "BertPreTokenizer" },
  post_processor: { type: "BertProcessing", cls: ["[CLS]", 2], sep: ["[SEP]", 3] },
  decoder: null,
  model: {
    type: "WordPiece",
    unk_token: "[UNK]",
    continuing_subword_prefix: "##",
    vocab: Object.fromEntries(WORDS.map((word, id) => [word, id])),
  },
});

/** The files of a one-layer BERT classifier with untrained weights. */
export function classifier(labels) {
  const layer = "bert.encoder.layer.0";
  const weighted = {
    "bert.embeddings.word_embeddings": [WORDS.length, WIDTH],
    "bert.embeddings.position_embeddings": [512, WIDTH],
    "bert.embeddings.token_type_embeddings": [2, WIDTH],
    "bert.embeddings.LayerNorm": [WIDTH],
    ...Object.fromEntries(
      ["self.query", "self.key", "self.value", "output.dense"].map((part) => [
        `${layer}.attention.${part}`,
        [WIDTH, WIDTH],
      ]),
    ),
    [`${layer}.attention.output.LayerNorm`]: [WIDTH],
    [`${layer}.intermediate.dense`]: [4 * WIDTH, WIDTH],
    [`${layer}.output.dense`]: [WIDTH, 4 * WIDTH],
    [`${layer}.output.LayerNorm`]: [WIDTH],
    "bert.pooler.dense": [WIDTH, WIDTH],
    classifier: [labels.length, WIDTH],
  };
  const shapes = Object.entries(weighted).flatMap(([name, shape]) => [
    [`${name}.weight`, shape],
    [`${name}.bias`, [shape[0]]],
  ]);
  const config = {
    model_type: "bert",
    architectures: ["BertForSequenceClassification"],
    hidden_size: WIDTH,
    num_hidden_layers: 1,
    num_attention_heads: 2,
    hidden_act: "gelu",
    layer_norm_eps: 1e-12,
    max_position_embeddings: 512,
    id2label: { ...labels },
  };
  return {
    "config.json": JSON.stringify(config),
    "tokenizer.json": tokenizer,
    "model.safetensors": safetensors(Object.fromEntries(shapes)),
  };
}

/** The files of an embedder with an ONNX file of its own, in which each word is one axis. */
export function embedder() {
  const graph = new Graph();
  const size = WORDS.length;
  const axes = graph.constant(
    Float32Array.from({ length: size * size }, (_, at) => Number(at % (size + 1) === 0)),
    [size, size],
  );
  const model = graph.finish(graph.op("Gather", [axes, graph.sequenceInput("input_ids")]), "last_hidden_state");
  return {
    "config.json": JSON.stringify({ hidden_size: size }),
    "tokenizer.json": tokenizer,
    "onnx/model.onnx": model,
  };
}

/** Serves repositories on loopback until the test ends. `hub.fault(file, response, content)` may answer in its place, by returning true. */
export async function startHub(repositories) {
  const hub = { requests: [], fault: () => false };
  const server = createServer((request, response) => {
    const [repository, file] = request.url.slice(1).split("/resolve/main/");
    const content = repositories[repository]?.[file];
    hub.requests.push({ file, authorization: request.headers.authorization });
    if (hub.fault(file, response, content)) return;
    response.statusCode = content ? 200 : 404;
    response.end(content);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return Object.assign(hub, { url: `http://127.0.0.1:${server.address().port}` });
}

export const TINY_MODELS = {
  BENCHCARD_EMBEDDING_MODEL: "tiny/embedder",
  BENCHCARD_RERANKING_MODEL: "tiny/reranker",
  BENCHCARD_NLI_MODEL: "tiny/nli",
};

export const tinyRepositories = () => ({
  "tiny/embedder": embedder(),
  "tiny/reranker": classifier(["score"]),
  "tiny/nli": classifier(["entailment", "neutral", "contradiction"]),
});
