import { createRequire } from "node:module";
import { z } from "zod";
import { readInputFile } from "../../adapters/files/read-input.js";
import { parseTaxonomy } from "../../agents/risks/parse-taxonomy.js";
import type { Taxonomy } from "../../core/taxonomy.js";
import { decodeText } from "../../core/text/decode.js";
import { readSettings, type Environment } from "./settings.js";

const MAX_TAXONOMY_BYTES = 4 * 2 ** 20;

const taxonomySettings = z.object({ BENCHCARD_RISK_TAXONOMY: z.string().optional() });

/** The bundled Risk Atlas, or the file that BENCHCARD_RISK_TAXONOMY names. */
export async function loadTaxonomy(environment: Environment): Promise<Taxonomy> {
  const { BENCHCARD_RISK_TAXONOMY: path } = readSettings(taxonomySettings, environment);
  const bundled = createRequire(import.meta.url)("#dist/risk-atlas.json") as Taxonomy;
  return path ? parseTaxonomy(decodeText(await readInputFile(path, MAX_TAXONOMY_BYTES)), path, bundled) : bundled;
}
