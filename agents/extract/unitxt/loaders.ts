import { distinct } from "../../../core/collections.js";
import { isMapping, listOf, textOf, textsWithin } from "../../../core/values.js";
import { hubDatasets, type Setup } from "../harness/setup.js";
import { typeOf } from "./catalog.js";

export interface Loaded extends Pick<Setup, "datasets" | "dataUrls" | "remarks"> {
  /** Loader types whose data cannot be located. */
  unknownTypes: string[];
}

const PLACES: Record<string, string> = {
  load_from_ibm_cloud: "IBM Cloud storage",
  load_from_dictionary: "data written in the card itself",
  load_from_api: "a web service",
};

/** Where a card's loader gets its data. Nothing is fetched. */
export function readLoader(loader: unknown): Loaded {
  const loaded: Loaded = { datasets: [], dataUrls: [], remarks: [], unknownTypes: [] };
  if (!isMapping(loader)) return loaded;
  const type = typeOf(loader);
  const datasets = hubDatasets(textOf(loader.path), textOf(loader.name) ?? textOf(loader.data_dir)?.split("/")[0]);
  const space = textOf(loader.space_name);
  const files = textsWithin([loader.files, loader.data_files, loader.url]);

  if (textOf(loader.filtering_lambda)) loaded.remarks.push("filters the data of %, so it may use only a part of it");
  if (type === "multiple_source_loader") {
    const parts = listOf(loader.sources).map(readLoader);
    return {
      datasets: parts.flatMap(({ datasets }) => datasets),
      dataUrls: distinct(parts.flatMap(({ dataUrls }) => dataUrls)),
      remarks: distinct(parts.flatMap(({ remarks }) => remarks)),
      unknownTypes: parts.flatMap(({ unknownTypes }) => unknownTypes),
    };
  }
  if (type === "load_hf" && datasets.length > 0) {
    loaded.datasets = datasets;
  } else if (space) {
    const revision = textOf(loader.revision);
    loaded.dataUrls.push(`https://huggingface.co/spaces/${space}${revision ? `/tree/${revision}` : ""}`);
  } else if (type === "load_from_sklearn") {
    loaded.remarks.push(`loads % from scikit-learn's data set ${textOf(loader.dataset_name) ?? "collection"}`);
  } else if (files.length > 0) {
    loaded.dataUrls = distinct(files.filter((file) => /^https?:\/\//.test(file)));
    if (loaded.dataUrls.length === 0) loaded.remarks.push("loads % from local files");
  } else if (Object.hasOwn(PLACES, type)) {
    loaded.remarks.push(`loads % from ${PLACES[type]}`);
  } else {
    loaded.unknownTypes.push(type);
  }
  return loaded;
}
