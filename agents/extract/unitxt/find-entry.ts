import { isSameRepo, nameKey, repoName } from "../../../core/text/name-keys.js";
import type { Catalog } from "./catalog.js";
import { type Families, lastPart } from "./families.js";
import { isCatalogId } from "./reference.js";

/** `mmlu_anatomy`, or a member whose own name repeats a word of its family's, as `arc_easy` does of `ai2_arc`. */
async function findMember(families: Families, name: string): Promise<string | undefined> {
  const key = nameKey(name);
  for (const node of families.nodesEnding(name)) {
    const root = await families.rootOf(node);
    if (!root || root === node) continue;
    const [family, member] = [lastPart(root), node.slice(root.length + 1)];
    const repeatsFamily = family.split("_").some((word) => member.startsWith(`${word}_`));
    if (nameKey(family + member) === key || (repeatsFamily && nameKey(member) === key)) return node;
  }
  return undefined;
}

/** A family that loads one named configuration of a data set, as `cola` does of GLUE, does not stand for it. */
async function findByRepo(families: Families, repo: string): Promise<string | undefined> {
  const candidates: string[] = [];
  for (const root of await families.rootsIn()) {
    const loaded = (await families.loadersOf(root))
      .flatMap(({ datasets }) => datasets)
      .filter((each) => isSameRepo(each.repo, repo));
    const isNamesake = nameKey(lastPart(root)) === nameKey(repoName(repo));
    if (loaded.length > 0 && isNamesake) return root;
    if (loaded.some(({ config }) => !config || !nameKey(lastPart(root)).includes(nameKey(config))))
      candidates.push(root);
  }
  const [shortest = ""] = candidates.toSorted((one, other) => one.length - other.length);
  return shortest && candidates.every((root) => root.startsWith(shortest)) ? shortest : undefined;
}

async function findUnlisted(catalog: Catalog, names: string[]): Promise<string | undefined> {
  const spellings = names.map((name) => name.toLowerCase().replace(/[\s-]+/g, "_"));
  for (const id of spellings.flatMap((name) => [`cards.${name}`, `benchmarks.${name}`]).filter(isCatalogId)) {
    if (await catalog.load(id)) return id;
  }
  return undefined;
}

export async function findEntry(
  catalog: Catalog,
  families: Families | undefined,
  { names, repo }: { names: string[]; repo?: string },
): Promise<string | undefined> {
  if (!families) return findUnlisted(catalog, names);
  for (const name of names) {
    const found = (await families.rootsNamed(name))[0] ?? (await findMember(families, name));
    if (found) return found;
  }
  return repo ? findByRepo(families, repo) : undefined;
}
