import type { Command } from "commander";
import type { DoctorFlags } from "../actions/doctor.js";

export function register(program: Command): void {
  program
    .command("doctor")
    .description("check the settings, models, sources, LLM and servers, and say how to mend each")
    .option("--fetch-models", "download the models that are not on disk, for use offline")
    .option("--only <areas...>", "check only these: folders, models, sources, llm, servers")
    .option("--json", "print the checks as JSON")
    .action(async (flags: DoctorFlags) => (await import("../actions/doctor.js")).doctor(flags));
}
