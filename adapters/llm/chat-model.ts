import { ChatOpenAICompletions } from "@langchain/openai";

export interface Connection {
  url: string;
  model: string;
  key?: string;
  fetch: typeof fetch;
}

/** The longest that a timer can be set for. The caller's signal keeps the real time limit. */
const NO_TIMEOUT = 2 ** 31 - 1;

/** LangChain's OpenAI client, without its retries and its parsing, which hide a failed reply's text and cost. */
export class ChatModel extends ChatOpenAICompletions {
  constructor({ url, model, key, fetch }: Connection) {
    super({ model, apiKey: key ?? "none", timeout: NO_TIMEOUT, maxRetries: 0, configuration: { baseURL: url, fetch } });
  }

  post(body: object, signal: AbortSignal): Promise<unknown> {
    this._getClientOptions(undefined);
    return this.client.post("/chat/completions", { body: { ...body, model: this.model }, signal });
  }
}
