export interface NamedMetric {
  name: string;
  higherIsBetter?: boolean;
}

const HIGHER_IS_BETTER: Record<string, string> = {
  acc: "accuracy",
  accuracy: "accuracy",
  accuracy_fast: "accuracy",
  acc_norm: "length-normalised accuracy",
  acc_bytes: "byte-normalised accuracy",
  acc_mutual_info: "accuracy by mutual information",
  accuracy_binary: "binary accuracy",
  max_accuracy_binary: "binary accuracy at the best threshold",
  exact_match: "exact match",
  em: "exact match",
  f1: "F1",
  f1_micro: "micro F1",
  f1_macro: "macro F1",
  f1_weighted: "weighted F1",
  f1_binary: "binary F1",
  max_f1_binary: "binary F1 at the best threshold",
  f1_micro_multi_label: "multi-label micro F1",
  f1_macro_multi_label: "multi-label macro F1",
  squad: "SQuAD F1",
  ner: "entity-level F1",
  token_overlap: "token overlap",
  string_containment: "string containment",
  mcc: "Matthews correlation",
  matthews_correlation: "Matthews correlation",
  spearman: "Spearman correlation",
  spearmanr: "Spearman correlation",
  pearson: "Pearson correlation",
  pearsonr: "Pearson correlation",
  kendalltau_b: "Kendall's tau-b",
  roc_auc: "area under the ROC curve",
  bleu: "BLEU",
  sacrebleu: "SacreBLEU",
  normalized_sacrebleu: "normalised SacreBLEU",
  chrf: "chrF",
  meteor: "METEOR",
  rouge: "ROUGE",
  rouge1: "ROUGE-1",
  rouge2: "ROUGE-2",
  rougel: "ROUGE-L",
  bleurt: "BLEURT",
  bert_score: "BERTScore",
  anls: "average normalised Levenshtein similarity",
  char_edit_dist_accuracy: "character edit distance accuracy",
  pass_at_k: "pass@k",
  sql_execution_accuracy: "SQL execution accuracy",
  safety_metric: "safety score",
};

const LOWER_IS_BETTER: Record<string, string> = {
  perplexity: "perplexity",
  word_perplexity: "word perplexity",
  byte_perplexity: "byte perplexity",
  bits_per_byte: "bits per byte",
  brier_score: "Brier score",
  ter: "translation edit rate",
  wer: "word error rate",
  char_edit_distance: "character edit distance",
};

/** The usual name and direction of a metric that the harnesses know by `id`. */
export function knownMetric(id: string): NamedMetric | undefined {
  const key = id.toLowerCase();
  const higherIsBetter = Object.hasOwn(HIGHER_IS_BETTER, key);
  if (!higherIsBetter && !Object.hasOwn(LOWER_IS_BETTER, key)) return undefined;
  return { name: (higherIsBetter ? HIGHER_IS_BETTER : LOWER_IS_BETTER)[key] ?? id, higherIsBetter };
}

/** An identifier as words: `multi_turn.accuracy` is "multi turn accuracy". */
export function inWords(id: string): string {
  return id.replace(/[._]+/g, " ").trim();
}
