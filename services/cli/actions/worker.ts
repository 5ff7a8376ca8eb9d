import { InputError } from "../../../core/errors.js";
import { readServiceSettings } from "../../runtime/service-settings.js";
import { openService } from "../../runtime/service.js";
import { loadEnvironment } from "../../runtime/settings.js";
import { startWorker } from "../../worker/start-worker.js";
import { EXIT, print } from "../terminal.js";
import { untilStopped } from "../until-stopped.js";

export async function work(): Promise<void> {
  const environment = loadEnvironment();
  if (!readServiceSettings(environment).databaseUrl) {
    const message =
      "A separate worker needs BENCHCARD_DATABASE_URL. With the embedded store, `benchcard serve` runs its own.";
    throw new InputError(message, { code: "bad_setting" });
  }
  const stopped = untilStopped();
  const service = await openService(environment, "worker");
  const worker = await startWorker(service);
  print("benchcard worker is ready");

  await stopped;
  service.log.info("stopping");
  await worker.stop();
  await service.close();
  // A job that was handed back may still be winding down.
  process.exit(EXIT.done);
}
