/** The numbered sentences that a request of the composer shows. */
export function sentencesIn({ input, toolResults }) {
  const excerpts = [...(input.sources ?? []), ...toolResults.flatMap((result) => JSON.parse(result))];
  return excerpts.flatMap(({ sentences }) =>
    Object.entries(sentences).map(([number, text]) => ({ number: Number(number), text })),
  );
}

function least(schema) {
  if (schema.enum) return schema.enum.at(-1);
  if (schema.anyOf) return least(schema.anyOf.at(-1));
  if (schema.properties)
    return Object.fromEntries(Object.entries(schema.properties).map(([name, member]) => [name, least(member)]));
  return { array: [], string: "", integer: 0, number: 0, boolean: false }[schema.type] ?? null;
}

/** The emptiest reply that the request's schema accepts. */
export const leastReply = ({ schema }) => ({ json: schema ? least(schema) : {} });

/** Searches at every chance, and fills each prose field with shown sentences, chosen without regard to the question. */
export function copyingWriter(request) {
  const { input, body } = request;
  if (!input.fields) return leastReply(request);
  if (body.tools) return { searches: Object.keys(input.fields).map((field) => ["search_sources", field]) };
  const lines = sentencesIn(request).map(({ number, text }) => ({ cites: [number], text }));
  const fields = Object.entries(input.fields).map(([name, question]) => [
    name,
    question.endsWith("(sentences)") ? lines.splice(0, 3) : [],
  ]);
  return { json: Object.fromEntries(fields) };
}
