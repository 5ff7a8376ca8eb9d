import { execFileSync } from "node:child_process";
import { sharedData } from "./needs.js";
import { scratchFolder } from "./scratch.js";

/** A temporary folder with the content of an archive of the reference data. Needs SHARED. */
export function unpacked(archive) {
  const folder = scratchFolder();
  execFileSync("tar", ["-xzf", sharedData(archive), "-C", folder]);
  return folder;
}
