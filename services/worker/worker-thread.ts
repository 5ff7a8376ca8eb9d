import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { packageFile } from "../../adapters/files/package-files.js";
import type { Service } from "../runtime/service.js";
import type { RunningWorker } from "./start-worker.js";

const RESTART_MS = 2000;
const STOP_WAIT_MS = 10_000;

/** Runs a worker beside the API. It has its own thread, so that reading a paper never holds up a request. */
export function startWorkerThread({ environment, log }: Service): RunningWorker {
  const entry = packageFile("dist/services/worker/thread-entry.js");
  const stopper = new AbortController();
  let thread: Worker | undefined;

  const supervise = async (): Promise<void> => {
    while (!stopper.signal.aborted) {
      const started = new Worker(entry, { workerData: environment });
      thread = started.on("error", (error) => log.error({ err: error }, "the worker crashed, and will be restarted"));
      await new Promise((resolve) => started.once("exit", resolve));
      await sleep(RESTART_MS, undefined, { signal: stopper.signal }).catch(() => undefined);
    }
  };
  const ended = supervise();

  return {
    async stop() {
      stopper.abort();
      thread?.postMessage("stop");
      await Promise.race([ended, sleep(STOP_WAIT_MS, undefined, { ref: false })]);
      await thread?.terminate();
    },
  };
}
