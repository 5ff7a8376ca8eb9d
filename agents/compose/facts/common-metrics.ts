const COMMON_METRIC =
  /\b(?:[Aa]ccuracy|[Ee]xact[- ]match|(?:[Mm][ai]cro[- ])?F1|BLEU|ROUGE(?:-[L12])?|METEOR|chrF|BERTScore|AUC|AUROC|[Pp]erplexity|[Pp][Aa][Ss][Ss]@(?:k|\d+)|nDCG|MRR|[Ww]in rate|(?:[Tt]est(?:ing)?|[Ww]ord) errors?(?: rate)?|[Ee]rror rate|(?:Pearson|Spearman|Matthews)(?:['’]s?)? correlation)(?![\p{L}\d])/gu;

/** The field's well-known metrics that a text names, as it spells them. Small capitals come out of a PDF as "PASS@k". */
export function commonMetricsIn(text: string): string[] {
  return [...text.matchAll(COMMON_METRIC)].map(([name]) => name.replace("PASS@", "pass@"));
}
