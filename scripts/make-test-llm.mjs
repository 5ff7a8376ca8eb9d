// Downloads a SmolLM2 instruct model and writes it as an unquantised GGUF file for llama.cpp. Needs `npm run build`.
// Usage: node scripts/make-test-llm.mjs HuggingFaceTB/SmolLM2-135M-Instruct model.gguf
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { writeWhole } from "../dist/adapters/files/write-whole.js";
import { pickRows } from "../dist/adapters/models/convert/matrix.js";
import { Safetensors } from "../dist/adapters/models/convert/safetensors.js";
import { download } from "../dist/adapters/models/download.js";
import { readModelSettings } from "../dist/services/runtime/models.js";

const GGUF_VERSION = 3;
const FLOAT_TENSOR = 0;
const ALIGNMENT = 32;
const TOKEN = { normal: 1, control: 3 };
const LAYER_PARTS = {
  attn_norm: "input_layernorm",
  attn_q: "self_attn.q_proj",
  attn_k: "self_attn.k_proj",
  attn_v: "self_attn.v_proj",
  attn_output: "self_attn.o_proj",
  ffn_norm: "post_attention_layernorm",
  ffn_gate: "mlp.gate_proj",
  ffn_up: "mlp.up_proj",
  ffn_down: "mlp.down_proj",
};

const bytesOf = (values) => Buffer.from(values.buffer, values.byteOffset, values.byteLength);
const u32 = (value) => bytesOf(Uint32Array.of(value));
const u64 = (value) => bytesOf(BigUint64Array.of(BigInt(value)));
const string = (text) => Buffer.concat([u64(Buffer.byteLength(text)), Buffer.from(text)]);
const padding = (length) => Buffer.alloc((ALIGNMENT - (length % ALIGNMENT)) % ALIGNMENT);

/** A metadata value behind GGUF's number for its type. */
function typed(value) {
  if (typeof value === "string") return [u32(8), string(value)];
  if (typeof value === "boolean") return [u32(7), Buffer.of(Number(value))];
  if (value instanceof Float32Array) return [u32(6), bytesOf(value)];
  if (value instanceof Int32Array) return [u32(9), u32(5), u64(value.length), bytesOf(value)];
  return Array.isArray(value) ? [u32(9), u32(8), u64(value.length), ...value.map(string)] : [u32(4), u32(value)];
}

function metadata(config, tokenizer, chatTemplate) {
  const tokens = Object.entries(tokenizer.model.vocab).sort((a, b) => a[1] - b[1]);
  const control = new Set(tokenizer.added_tokens.map(({ id }) => id));
  return Object.entries({
    "general.architecture": "llama",
    "llama.context_length": config.max_position_embeddings,
    "llama.embedding_length": config.hidden_size,
    "llama.block_count": config.num_hidden_layers,
    "llama.feed_forward_length": config.intermediate_size,
    "llama.attention.head_count": config.num_attention_heads,
    "llama.attention.head_count_kv": config.num_key_value_heads,
    "llama.attention.layer_norm_rms_epsilon": Float32Array.of(config.rms_norm_eps),
    "llama.rope.freq_base": Float32Array.of(config.rope_theta),
    "tokenizer.ggml.model": "gpt2",
    "tokenizer.ggml.pre": "smollm",
    "tokenizer.ggml.tokens": tokens.map(([token]) => token),
    "tokenizer.ggml.token_type": Int32Array.from(tokens, ([, id]) => (control.has(id) ? TOKEN.control : TOKEN.normal)),
    "tokenizer.ggml.merges": tokenizer.model.merges.map((merge) => [merge].flat().join(" ")),
    "tokenizer.ggml.bos_token_id": config.bos_token_id,
    "tokenizer.ggml.eos_token_id": config.eos_token_id,
    "tokenizer.ggml.add_bos_token": false,
    "tokenizer.chat_template": chatTemplate,
  });
}

/** Transformers rotates each head's first half with its second; llama.cpp rotates neighbours. */
function interleave(matrix, headWidth) {
  const source = (row) => row - (row % headWidth) + (row % 2) * (headWidth / 2) + Math.floor((row % headWidth) / 2);
  return pickRows(
    matrix,
    Array.from({ length: matrix.rows }, (_, row) => source(row)),
  );
}

function tensors(config, weights) {
  const read = (name) => weights.matrix(`model.${name}.weight`);
  const layer = (depth) =>
    Object.entries(LAYER_PARTS).map(([part, name]) => {
      const matrix = read(`layers.${depth}.${name}`);
      const rotates = part === "attn_q" || part === "attn_k";
      return [
        `blk.${depth}.${part}`,
        rotates ? interleave(matrix, config.hidden_size / config.num_attention_heads) : matrix,
      ];
    });
  const layers = Array.from({ length: config.num_hidden_layers }, (_, depth) => layer(depth));
  return [["token_embd", read("embed_tokens")], ["output_norm", read("norm")], ...layers.flat()];
}

async function* gguf(entries, matrices) {
  let offset = 0;
  const places = matrices.flatMap(([name, { rows, columns, values }]) => {
    const shape = columns === 1 ? [rows] : [columns, rows];
    const place = [string(`${name}.weight`), u32(shape.length), ...shape.map(u64), u32(FLOAT_TENSOR), u64(offset)];
    offset += values.byteLength + padding(values.byteLength).length;
    return place;
  });
  const counts = [Buffer.from("GGUF"), u32(GGUF_VERSION), u64(matrices.length), u64(entries.length)];
  const header = Buffer.concat([
    ...counts,
    ...entries.flatMap(([key, value]) => [string(key), ...typed(value)]),
    ...places,
  ]);
  for (const part of [header, ...matrices.map(([, { values }]) => bytesOf(values))])
    yield* [part, padding(part.length)];
}

const [repository, output] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), "benchcard-llm-"));
const { hub } = readModelSettings({ ...process.env, HF_HUB_OFFLINE: "" }).store;

async function fetchFile(file) {
  const request = { repository, file, to: join(folder, file), signal: new AbortController().signal, onProgress() {} };
  if (!(await download(hub, request))) throw new Error(`${repository} has no ${file}.`);
  return request.to;
}
const fetchJson = async (file) => JSON.parse(readFileSync(await fetchFile(file), "utf8"));

try {
  const config = await fetchJson("config.json");
  const entries = metadata(
    config,
    await fetchJson("tokenizer.json"),
    (await fetchJson("tokenizer_config.json")).chat_template,
  );
  await writeWhole(output, gguf(entries, tensors(config, new Safetensors(await fetchFile("model.safetensors")))));
} finally {
  rmSync(folder, { recursive: true, force: true });
}
