import type { ColumnRole } from "../../core/results/options.js";
import { DOMAIN_KEYS } from "../readers/trial-log.js";

/** The usual names of each role's column, likeliest first, as `plainName` spells them. */
export const USUAL_NAMES: Partial<Record<ColumnRole, string[]>> = {
  model: [
    "model",
    "model_name",
    "model_id",
    "llm",
    "models",
    "modell",
    "modele",
    "modelo",
    "system",
    "provider",
    "engine",
    "checkpoint",
    "agent",
    "method",
  ],
  benchmark: [
    "benchmark",
    "benchmark_name",
    "task",
    "task_name",
    "dataset",
    "dataset_name",
    "eval",
    "eval_name",
    "evaluation",
    "suite",
    "scenario",
  ],
  item: [
    "item",
    "item_id",
    "question_id",
    "sample_id",
    "doc_id",
    "instance_id",
    "example_id",
    "problem_id",
    "task_id",
    "test_id",
    "case_id",
    "qid",
    "uid",
    "id",
    "sample",
    "idx",
    "index",
  ],
  score: [
    "correct",
    "is_correct",
    "iscorrect",
    "passed",
    "pass",
    "success",
    "solved",
    "resolved",
    "score",
    "acc",
    "accuracy",
    "exact_match",
    "em",
    "correctness",
    "outcome",
    "grade",
    "reward",
    "result",
    "value",
    "right",
  ],
  metric: ["metric", "metric_name"],
  axis: [
    "variant",
    "variant_id",
    "prompt",
    "prompt_id",
    "prompt_template",
    "prompt_variant",
    "template",
    "system_prompt",
    "temperature",
    "temp",
    "top_p",
    "shots",
    "n_shot",
    "n_shots",
    "num_fewshot",
    "option_order",
    "order",
    "permutation",
    "label_format",
    "format",
    "quantisation",
    "quantization",
    "quant",
    "perturbation",
    "condition",
  ],
  repeat: [
    "run",
    "run_id",
    "repeat",
    "rep",
    "repetition",
    "epoch",
    "trial",
    "trial_id",
    "attempt",
    "seed",
    "replicate",
  ],
  domain: DOMAIN_KEYS,
  cluster: ["cluster", "cluster_id", "passage_id", "context_id", "passage"],
  split: ["split"],
  question: ["question", "problem", "input", "query", "question_text", "instruction"],
  choices: ["choices", "options"],
  reference: [
    "target",
    "reference",
    "gold",
    "gold_answer",
    "ground_truth",
    "expected",
    "expected_answer",
    "correct_answer",
    "answer_key",
    "label",
  ],
  prediction: ["model_answer", "prediction", "predicted", "pred", "predicted_answer", "extracted_answer", "extracted"],
  response: ["response", "completion", "output", "model_output", "model_response", "generation", "solution", "reply"],
  paraphrase: ["paraphrased", "paraphrase"],
  error: ["error", "exception"],
  count: ["n", "items", "n_items", "samples", "n_samples", "num_samples", "num_questions", "count"],
  stderr: ["stderr", "se", "std_err", "standard_error", "sem"],
};

/** `Model Name`, `modelName` and `model-name` are all `model_name`. */
export function plainName(name: string): string {
  const spaced = name
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/([a-z])([A-Z])(?=[a-z])/g, "$1_$2");
  return (spaced.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join("_");
}

const NOT_A_SCORE =
  /^(|unnamed_\d+|no|nr|id|idx|index|row|n|rank|ranking|position|place|year|version|seed|temperature|shots|t|votes|likes|downloads)$|(^|_)(size|params|parameters|flops?|tokens|date|released?|context_(length|window)|co2|rank)(_|$)/;

/** Numbers about a model that are not its scores. */
export const soundsLikeNoScore = (name: string): boolean => NOT_A_SCORE.test(plainName(name));

export const soundsLikeAverage = (name: string): boolean =>
  /^(weighted_|macro_|micro_)?(average|avg|mean|overall|total)(_(score|win_rate|accuracy|acc|average|avg|\d+))?$/.test(
    plainName(name),
  );
