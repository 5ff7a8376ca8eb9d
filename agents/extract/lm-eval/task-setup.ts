import { knownMetric } from "../harness/metric-names.js";
import { choicesMethod, shotsMethod, type Method, type Setup } from "../harness/setup.js";
import { isMapping, listOf, mappingOf, textOf, textsWithin, type Mapping } from "../harness/values.js";

/** Each output type, with the metrics that the harness uses when a task lists none. */
const OUTPUT_TYPES = new Map<string, Method & { metrics: string[] }>([
  [
    "multiple_choice",
    {
      phrase: "log-likelihood ranking of the answer options",
      does: "evaluates % by ranking the answer options by log-likelihood",
      metrics: ["acc", "acc_norm"],
    },
  ],
  [
    "generate_until",
    { phrase: "free-form generation", does: "evaluates % by free-form generation", metrics: ["exact_match"] },
  ],
  [
    "loglikelihood",
    {
      phrase: "log-likelihood of the reference text",
      does: "evaluates % by the log-likelihood of the reference text",
      metrics: ["perplexity", "acc"],
    },
  ],
  [
    "loglikelihood_rolling",
    {
      phrase: "log-likelihood of whole documents",
      does: "evaluates % by the log-likelihood of whole documents",
      metrics: ["word_perplexity", "byte_perplexity", "bits_per_byte"],
    },
  ],
]);

const FILE_FORMATS = new Set(["json", "csv", "parquet", "text", "arrow"]);

export function isHubRepo(path: string | undefined): path is string {
  return path !== undefined && !FILE_FORMATS.has(path) && /^\w[\w.-]*(\/[\w.-]+)?$/.test(path);
}

function readMetric({ metric, higher_is_better: stated }: Mapping): Setup["metrics"] {
  const id = textOf(metric)?.replace(/^\w+\.(?=[a-z])/i, "");
  if (!id) return [];
  const known = knownMetric(id);
  const isRenamed = known && known.name.toLowerCase() !== id.toLowerCase().replaceAll("_", " ");
  const name = isRenamed ? `${known.name} (${id})` : (known?.name ?? id);
  return [{ name, higherIsBetter: typeof stated === "boolean" ? stated : known?.higherIsBetter }];
}

function remarksOn(task: Mapping): string[] {
  const split = textOf(task.test_split) ?? textOf(task.validation_split);
  const processing = textOf(task.process_docs);
  const card = /\bcard=([\w.]+)/.exec(textOf(task.recipe) ?? "")?.[1];
  return [
    split && `evaluates % on the ${split} split`,
    processing && `prepares the data of % with the function ${processing}`,
    card && `runs % through the Unitxt card ${card}`,
    task.class != null && "defines % in Python code, which was not read",
    task.unsafe_code === true && "executes the code that the model writes for %",
  ].filter((remark) => typeof remark === "string");
}

export function taskSetup(member: string, task: Mapping): Setup {
  const repo = textOf(task.dataset_path);
  const config = textOf(task.dataset_name);
  // A Python task sets its output type in code, so the default would be a guess.
  const output = OUTPUT_TYPES.get(textOf(task.output_type) ?? (task.class == null ? "generate_until" : ""));
  const listed = listOf(task.metric_list).filter(isMapping);
  const choices = Array.isArray(task.doc_to_choice) && task.output_type === "multiple_choice" ? task.doc_to_choice : [];
  return {
    member,
    datasets: isHubRepo(repo) ? [config && config !== "default" ? { repo, config } : { repo }] : [],
    dataUrls: textsWithin(mappingOf(task.dataset_kwargs).data_files).filter((file) => /^https?:\/\//.test(file)),
    tasks: [],
    inputs: [],
    references: [],
    methods: [
      ...(output ? [{ phrase: output.phrase, does: output.does }] : []),
      ...(choices.length > 1 ? [choicesMethod(choices.length)] : []),
      ...(typeof task.num_fewshot === "number" ? [shotsMethod(task.num_fewshot)] : []),
    ],
    metrics: (listed.length > 0 ? listed : (output?.metrics ?? []).map((metric) => ({ metric }))).flatMap(readMetric),
    judges: [],
    remarks: remarksOn(task),
  };
}
