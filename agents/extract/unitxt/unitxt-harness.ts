import { InputError } from "../../../core/errors.js";
import type { FileTree } from "../../../core/ports/file-tree.js";
import type { Harness } from "../../../core/ports/harness.js";
import { nameKey } from "../harness/names.js";
import { mappingOf, tally } from "../harness/values.js";
import { Catalog } from "./catalog.js";
import { Families, lastPart } from "./families.js";
import { findEntry } from "./find-entry.js";
import { readEntry } from "./read-entry.js";

async function listFamilies(catalog: Catalog): ReturnType<Harness["families"]> {
  const ids = await catalog.ids();
  if (!ids) {
    throw new InputError(
      `The Unitxt catalog at ${catalog.tree.uri} cannot be listed. Set BENCHCARD_UNITXT_CATALOG to a folder or a GitHub address.`,
      {
        code: "catalog_unlisted",
      },
    );
  }
  const families = new Families(catalog, ids);
  const listed = [];
  for (const { value: name, owners } of tally(await families.rootsIn(), (root) => [nameKey(lastPart(root))])) {
    const [id = name] = owners.length > 1 ? await families.rootsNamed(name) : owners;
    // A benchmark's file that is broken is still listed: reading it says what is wrong.
    const suite = id.startsWith("benchmarks.") ? await catalog.load(id).catch(() => undefined) : undefined;
    const members = suite ? Object.keys(mappingOf(suite.subsets)) : owners.flatMap((root) => families.cardsOf(root));
    listed.push({ id, family: lastPart(id), members: members.length });
  }
  return listed.sort((one, other) => one.id.localeCompare(other.id, "en"));
}

/** The Unitxt catalog. Nothing is kept between calls, so each sees the tree as it is then. */
export function unitxtHarness(tree: FileTree): Harness {
  return {
    families: () => listFamilies(new Catalog(tree)),
    find: (lead) => findEntry(new Catalog(tree), lead),
    read: (id, run) => readEntry(new Catalog(tree), id, run),
  };
}
