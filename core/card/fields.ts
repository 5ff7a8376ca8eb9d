export const SECTIONS = {
  benchmark_details: "Benchmark details",
  purpose_and_intended_users: "Purpose and intended users",
  data: "Data",
  methodology: "Methodology",
  targeted_risks: "Targeted risks",
  ethical_and_legal_considerations: "Ethical and legal considerations",
} as const;

export type SectionName = keyof typeof SECTIONS;

export interface FieldSpec {
  type: "text" | "list" | "flag" | "risks";
  label: string;
  /** What the field answers. It is put to the composer, and to the benchmark's authors when the field is empty. */
  question: string;
  /** Searches that find the field's evidence. */
  queries: readonly string[];
  /** Not in Sokol et al.'s schema. */
  added?: true;
  /** Every card should fill it, so a gap is a finding. */
  essential?: true;
  /** A flag, or suggestions that carry their own quotes: not split into claims. */
  unclaimed?: true;
}

function field<Type extends FieldSpec["type"]>(
  type: Type,
  label: string,
  question: string,
  queries: string[],
  options: Pick<FieldSpec, "added" | "essential" | "unclaimed"> = {},
): FieldSpec & { type: Type } {
  return { type, label, question, queries, ...options };
}

const added = { added: true } as const;
const essential = { essential: true } as const;
const unclaimed = { unclaimed: true } as const;

/** The one list of a card's fields, in reading order. */
export const FIELDS = {
  "benchmark_details.name": field("text", "Name", "What is the benchmark called?", ["name of the new benchmark"]),
  "benchmark_details.abbreviation": field("text", "Abbreviation", "Does it have a short name?", ["abbreviation"]),
  "benchmark_details.is_benchmark": field("flag", "Is a benchmark", "Is it used to evaluate models?", [], unclaimed),
  "benchmark_details.overview": field(
    "text",
    "Overview",
    "What is the benchmark, in brief?",
    ["we introduce a new benchmark dataset"],
    essential,
  ),
  "benchmark_details.data_type": field("text", "Data type", "What kind of data does it hold?", [
    "text, images, audio or code in each example",
  ]),
  "benchmark_details.domains": field("list", "Domains", "Which subjects or domains does it cover?", [
    "subjects, topics, categories and domains covered",
  ]),
  "benchmark_details.languages": field(
    "list",
    "Languages",
    "Which languages is the data in?",
    ["language the data is written in"],
    essential,
  ),
  "benchmark_details.similar_benchmarks": field(
    "list",
    "Similar benchmarks",
    "Which other benchmarks is it compared with?",
    ["compared to previous benchmarks and datasets"],
  ),
  "benchmark_details.resources": field("list", "Resources", "Where are the paper, data and code?", [
    "data and code are available at",
  ]),
  "benchmark_details.authors": field("list", "Authors", "Who made it?", ["authors and curators of the dataset"], added),
  "benchmark_details.suite": field("text", "Suite", "Which suite is it part of?", ["part of a benchmark suite"], added),
  "benchmark_details.members": field(
    "list",
    "Members",
    "Which tasks or subsets does it contain?",
    ["tasks and subsets the benchmark consists of"],
    added,
  ),
  "benchmark_details.subset_of": field(
    "text",
    "Subset of",
    "Which benchmark is it a subset of?",
    ["is a subset of"],
    added,
  ),

  "purpose_and_intended_users.goal": field(
    "text",
    "Goal",
    "What is it meant to measure, and why?",
    ["the benchmark is designed to measure", "our goal is to evaluate"],
    essential,
  ),
  "purpose_and_intended_users.audience": field("list", "Audience", "Who is it meant for?", [
    "intended users, researchers and practitioners",
  ]),
  "purpose_and_intended_users.tasks": field(
    "list",
    "Tasks",
    "What must a model do?",
    ["the task of the model is to"],
    essential,
  ),
  "purpose_and_intended_users.limitations": field(
    "text",
    "Limitations",
    "What does it fail to measure, and where can it mislead?",
    ["limitations of the dataset", "the benchmark does not cover or measure"],
  ),
  "purpose_and_intended_users.out_of_scope_uses": field(
    "list",
    "Out-of-scope uses",
    "What should it not be used for?",
    ["the dataset should not be used for"],
  ),

  "data.source": field(
    "text",
    "Source",
    "Where does the data come from?",
    ["the data was collected from", "how the examples were created"],
    essential,
  ),
  "data.size": field(
    "text",
    "Size",
    "How many items does it have?",
    ["total number of examples in the dataset"],
    essential,
  ),
  "data.size_breakdown": field(
    "text",
    "Size breakdown",
    "How are the items divided among splits or parts?",
    ["size of the training, validation and test splits"],
    added,
  ),
  "data.format": field("text", "Format", "What does one item look like?", [
    "each example consists of",
    "format and fields of the data",
  ]),
  "data.annotation": field("text", "Annotation", "Who or what produced the labels and answers, and how?", [
    "annotators labelled the examples",
    "crowd workers wrote the questions and answers",
  ]),
  "data.collection_date": field(
    "text",
    "Collection date",
    "When was the data collected?",
    ["when the data was collected"],
    added,
  ),
  "data.contamination_controls": field(
    "text",
    "Contamination controls",
    "What keeps the test data out of training sets?",
    ["contamination or overlap with training data", "test labels are held private"],
    added,
  ),

  "methodology.methods": field("list", "Methods", "How are models evaluated?", [
    "evaluation setup, zero-shot, few-shot or fine-tuning",
  ]),
  "methodology.metrics": field(
    "list",
    "Metrics",
    "Which metrics score a model?",
    ["evaluation metric we report"],
    essential,
  ),
  "methodology.calculation": field("text", "Calculation", "How is the score calculated?", [
    "how the score is computed",
  ]),
  "methodology.interpretation": field("text", "Interpretation", "How should a score be read?", [
    "what a higher or lower score indicates",
    "random chance performance",
  ]),
  "methodology.baseline_results": field("text", "Baseline results", "What do baseline systems score?", [
    "the best model achieves a score of",
  ]),
  "methodology.human_baseline": field(
    "text",
    "Human baseline",
    "What do people score, and how was that measured?",
    ["human performance on the benchmark"],
    added,
  ),
  "methodology.validation": field("text", "Validation", "How was the quality of the data or the scoring checked?", [
    "quality control and validation of the examples",
    "agreement between annotators",
  ]),
  "methodology.llm_judge": field(
    "text",
    "LLM judge",
    "Does a language model grade the answers, and how is it set up?",
    ["a language model as judge grades the answers"],
    added,
  ),
  "methodology.validity_argument": field(
    "text",
    "Validity argument",
    "Why should the score reflect the ability it claims to measure?",
    ["evidence that the benchmark measures the intended ability"],
    added,
  ),

  "targeted_risks.risk_categories": field(
    "list",
    "Risk categories",
    "Which kinds of risk does it concern?",
    [],
    unclaimed,
  ),
  "targeted_risks.atlas_risks": field(
    "risks",
    "Atlas risks",
    "Which risks of the taxonomy does it concern?",
    [],
    unclaimed,
  ),
  "targeted_risks.demographic_analysis": field(
    "text",
    "Demographic analysis",
    "Which demographic groups does it cover or analyse?",
    ["demographic groups by gender, race, religion or age"],
  ),
  "targeted_risks.harm": field("list", "Potential harm", "Which harms does it help to detect or prevent?", [
    "harm to people caused by model outputs",
  ]),

  "ethical_and_legal_considerations.privacy_and_anonymity": field(
    "text",
    "Privacy and anonymity",
    "How is personal information handled?",
    ["personal or identifying information was removed"],
  ),
  "ethical_and_legal_considerations.data_licensing": field(
    "text",
    "Data licensing",
    "Under which licence is the data released?",
    ["the dataset is released under the license"],
    essential,
  ),
  "ethical_and_legal_considerations.consent_procedures": field(
    "text",
    "Consent procedures",
    "Did the people involved give their consent?",
    ["participants gave informed consent"],
  ),
  "ethical_and_legal_considerations.compliance_with_regulations": field(
    "text",
    "Compliance with regulations",
    "Which ethics reviews or regulations does it comply with?",
    ["approved by an ethics review board, complies with regulations"],
  ),
} satisfies Record<`${SectionName}.${string}`, FieldSpec>;

export type FieldPath = keyof typeof FIELDS;

export const FIELD_PATHS = Object.keys(FIELDS) as FieldPath[];

export function isFieldPath(path: string): path is FieldPath {
  return Object.hasOwn(FIELDS, path);
}

export function splitPath(path: FieldPath): [section: SectionName, name: string] {
  return path.split(".") as [SectionName, string];
}

export function fieldsOf(section: SectionName): FieldPath[] {
  return FIELD_PATHS.filter((path) => splitPath(path)[0] === section);
}
