import { z } from "zod";
import { hubPublisher } from "../../adapters/hub/hub-publisher.js";
import type { Publisher } from "../../core/ports/publisher.js";
import { proxyFetch } from "./network.js";
import { readSettings, type Environment } from "./settings.js";

const hubUrl = z.url({ protocol: /^https?$/, error: "it must be an http or https address" }).optional();

const schema = z.object({
  BENCHCARD_HUB_URL: hubUrl,
  HF_ENDPOINT: hubUrl,
  HF_TOKEN: z
    .string()
    .regex(/^hf_[!-~]+$/, "a Hub token starts with hf_")
    .optional(),
});

export function createPublisher(environment: Environment): Publisher {
  const settings = readSettings(schema, environment);
  const url = (settings.BENCHCARD_HUB_URL ?? settings.HF_ENDPOINT ?? "https://huggingface.co").replace(/\/$/, "");
  return hubPublisher({ url, token: settings.HF_TOKEN, fetch: proxyFetch(environment) });
}
