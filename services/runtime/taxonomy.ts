import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { z } from "zod";
import { readInputFile } from "../../adapters/files/read-input.js";
import { parseTaxonomy } from "../../agents/risks/parse-taxonomy.js";
import type { Taxonomy } from "../../core/taxonomy.js";
import { decodeText } from "../../core/text/decode.js";
import { readSettings, type Environment } from "./settings.js";

const MAX_TAXONOMY_BYTES = 4 * 2 ** 20;

const taxonomySettings = z.object({ BENCHCARD_RISK_TAXONOMY: z.string().optional() });

async function readTaxonomy(path: string, known?: Taxonomy): Promise<Taxonomy> {
  return parseTaxonomy(decodeText(await readInputFile(path, MAX_TAXONOMY_BYTES)), path, known);
}

/** The bundled Risk Atlas, or the file that BENCHCARD_RISK_TAXONOMY names. */
export async function loadTaxonomy(environment: Environment): Promise<Taxonomy> {
  const { BENCHCARD_RISK_TAXONOMY: path } = readSettings(taxonomySettings, environment);
  const root = dirname(createRequire(import.meta.url).resolve("benchcard/package.json"));
  const bundled = await readTaxonomy(join(root, "assets", "risk-atlas.yaml"));
  return path ? readTaxonomy(path, bundled) : bundled;
}
