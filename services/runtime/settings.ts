import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { parseEnv } from "node:util";
import type { z } from "zod";
import { InputError } from "../../core/errors.js";
import { decodeText } from "../../core/text/decode.js";

export type Environment = Readonly<Record<string, string | undefined>>;

/** A leading `~` means the home folder, as it does in a shell. */
function readEnvFile(path: string): Environment {
  const entries = Object.entries(parseEnv(decodeText(readFileSync(path))) as Environment);
  return Object.fromEntries(entries.map(([name, value]) => [name, value?.replace(/^~(?=[\\/])/, () => homedir())]));
}

/** The process's variables, over those of a `.env` file in the working folder. */
export function loadEnvironment(): Environment {
  return { ...(existsSync(".env") ? readEnvFile(".env") : {}), ...process.env };
}

/** Reads the variables that `schema` names. An empty one counts as unset, and a wrong one is refused by name. */
export function readSettings<Schema extends z.ZodType>(schema: Schema, environment: Environment): z.infer<Schema> {
  const set = Object.entries(environment).flatMap(([name, value]) => (value?.trim() ? [[name, value.trim()]] : []));
  const parsed = schema.safeParse(Object.fromEntries(set));
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(
    ({ path, message }) => `The setting ${path.join(".")} is wrong: ${message}.`,
  );
  throw new InputError(problems.join("\n"), { code: "bad_setting" });
}
