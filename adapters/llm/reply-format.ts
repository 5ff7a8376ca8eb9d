import { z } from "zod";

type JsonSchema = z.core.JSONSchema.JSONSchema;

const QUOTED_ISSUES = 3;

/** Written out in full, since some servers cannot follow a `$ref`. */
export function toJsonSchema(schema: z.ZodType): JsonSchema {
  const { $schema, ...rest } = z.toJSONSchema(schema, {
    reused: "inline",
    io: "input",
    override: ({ jsonSchema }) => {
      if (jsonSchema.type === "object") jsonSchema.additionalProperties = false;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
    },
  });
  return rest;
}

/** The reply's shape in few tokens, for the prompt: a server that enforces a schema need not show it to the model. */
export function outline(schema: JsonSchema | boolean): string {
  if (typeof schema === "boolean") return "any";
  const { properties, items, anyOf = schema.oneOf, description } = schema;
  const values = schema.enum ?? (schema.const === undefined ? undefined : [schema.const]);
  const members = Object.entries(properties ?? {}).map(([name, member]) => `"${name}": ${outline(member)}`);
  const shape =
    values?.map((value) => JSON.stringify(value)).join("|") ??
    anyOf?.map(outline).join("|") ??
    (properties
      ? `{${members.join(", ")}}`
      : items
        ? `[${[items].flat().map(outline).join(", ")}]`
        : [schema.type ?? "any"].flat().join("|"));
  return description ? `${shape} (${description})` : shape;
}

/** The places where the final answer may start: past any thinking, which can hold JSON of its own. */
function finalAnswers(reply: string): string[] {
  const text = reply.trim();
  const thoughtEnd = text.indexOf("</think>");
  const afterThought = thoughtEnd < 0 ? [] : [text.slice(thoughtEnd + "</think>".length)];
  // Some chat templates open the thought themselves, so only its end is seen.
  const answers = text.startsWith("<think>")
    ? afterThought
    : text.startsWith("{") || thoughtEnd < 0
      ? [text, ...afterThought]
      : afterThought;
  return answers.map((answer) => answer.slice(answer.indexOf("{"), answer.lastIndexOf("}") + 1));
}

export function readReply<Reply>(
  reply: string,
  schema: z.ZodType<Reply>,
): { value: Reply; json: string } | { problem: string } {
  for (const json of finalAnswers(reply)) {
    let data: unknown;
    try {
      data = JSON.parse(json);
    } catch {
      continue;
    }
    const parsed = schema.safeParse(data);
    if (parsed.success) return { value: parsed.data, json };
    const issues = parsed.error.issues.slice(0, QUOTED_ISSUES);
    return { problem: issues.map(({ path, message }) => `${path.join(".")}: ${message}`).join("; ") };
  }
  return { problem: "it was not one JSON object" };
}
