// A thread that ends the parser's process past its limits. The parser's own thread may be too busy to notice, a heap
// limit does not cover buffers, and the parent may have been killed.
import { workerData } from "node:worker_threads";
import type { DocumentLimits } from "./limits.js";

const { memoryBytes, seconds } = workerData as DocumentLimits;

setInterval(() => {
  if (process.memoryUsage.rss() > memoryBytes || process.uptime() > seconds + 5) process.kill(process.pid, "SIGKILL");
}, 50);
