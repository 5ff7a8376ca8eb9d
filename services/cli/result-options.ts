import { InvalidArgumentError, Option, type Command } from "commander";

export type Pairs = [name: string, value: string][];

/** The flags that `withResultOptions` adds. The rest go to the workflow under their own names. */
export interface ResultFlags {
  out?: string;
  json?: boolean;
  cards?: string;
  column?: Pairs;
}

/** `a=1,b=2`, also over several flags. A name may itself hold commas and equals signs, as HELM's do. */
export function pairs(value: RegExp): (text: string, earlier?: Pairs) => Pairs {
  const separator = new RegExp(`=\\s*(${value.source})\\s*(?:,|$)`);
  return (text, earlier = []) => {
    const parts = text.split(separator);
    if (parts.length < 3 || parts.at(-1)?.trim())
      throw new InvalidArgumentError("Write it as in the flag's description under --help.");
    const found = parts.flatMap((name, index): Pairs =>
      index % 2 === 0 && index + 1 < parts.length ? [[name.trim(), parts[index + 1] ?? ""]] : [],
    );
    return [...earlier, ...found];
  };
}

export const NUMBER = /[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?/;

export function number(text: string): number {
  if (text.trim() === "" || !Number.isFinite(Number(text))) throw new InvalidArgumentError("It must be a number.");
  return Number(text);
}

export const collect = (text: string, earlier: string[] = []): string[] => [...earlier, text];

export const commaList = (text: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...text.split(",").map((name) => name.trim()),
];

/** The arguments that all commands on result files share. */
export function withResultOptions(command: Command): Command {
  return command
    .argument(
      "<results...>",
      "result files or folders: lm-eval, Inspect, HELM, Unitxt, promptfoo, Every Eval Ever, JSON, CSV",
    )
    .option("--out <dir>", "where the files go (default: a folder under out/)")
    .option("--json", "print the document as JSON")
    .option("--cards <dir>", "a folder of benchmark cards to cite beside the scores (default: out, if it exists)")
    .option("--title <text>", "the document's title")
    .option(
      "--column <role=name>",
      "name a table's column, such as score=passed or axis=prompt (repeatable)",
      pairs(/[^,]+/),
    )
    .option("--model <name>", "the model, where the files do not name it")
    .option("--benchmark <name>", "the benchmark, where the files do not name it")
    .option("--metric <name>", "the metric or scorer, where a run has several")
    .option("--filter <name>", "lm-eval's answer filter, such as flexible-extract")
    .option("--split <name>", "read only this split")
    .addOption(
      new Option("--decimal <mark>", "the decimal mark, where a table leaves it in doubt").choices(["point", "comma"]),
    )
    .option("--unscored-as-wrong", "score errors and unscored samples as wrong, rather than leave them out")
    .option("--seed <number>", "for shuffles and resampling (default: 42)", number);
}
