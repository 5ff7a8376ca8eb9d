import { z } from "zod";
import { baseUrl } from "./network.js";
import { type Environment, readSettings } from "./settings.js";

export const PUBLIC_HUB = "https://huggingface.co";

/** The Hub for data sets, without a final slash. */
export function readHubUrl(environment: Environment): string {
  const schema = z.object({ BENCHCARD_HUB_URL: baseUrl.optional(), HF_ENDPOINT: baseUrl.optional() });
  const settings = readSettings(schema, environment);
  return settings.BENCHCARD_HUB_URL ?? settings.HF_ENDPOINT ?? PUBLIC_HUB;
}
