import { ChatOpenAICompletions } from "@langchain/openai";

export interface Connection {
  url: string;
  model: string;
  key?: string;
  fetch: typeof fetch;
}

/** The longest that a timer can be set for. The caller's signal keeps the real time limit. */
const NO_TIMEOUT = 2 ** 31 - 1;

/** The client drops a JSON error that is not under the key `error`, and older vLLM and others put it at the top. */
function keepingComplaints(send: typeof fetch): typeof fetch {
  return async (input, init) => {
    const response = await send(input, init);
    if (response.ok) return response;
    const text = await response.text();
    let body: unknown;
    try {
      body = JSON.parse(text);
    } catch {
      body = text ? { message: text } : undefined;
    }
    const error = (body as { error?: unknown } | null)?.error ?? body;
    return Response.json({ error }, { status: response.status, headers: [...response.headers] });
  };
}

/** LangChain's OpenAI client, without its retries and its parsing, which hide a failed reply's text and cost. */
export class ChatModel extends ChatOpenAICompletions {
  constructor({ url, model, key, fetch }: Connection) {
    const configuration = { baseURL: url, fetch: keepingComplaints(fetch) };
    super({ model, apiKey: key ?? "none", timeout: NO_TIMEOUT, maxRetries: 0, configuration });
  }

  post(body: object, signal: AbortSignal): Promise<unknown> {
    this._getClientOptions(undefined);
    return this.client.post("/chat/completions", { body: { ...body, model: this.model }, signal });
  }
}
