import { Redis } from "ioredis";
import type { QueueBackend } from "./job-queue.js";

const LONGEST_RECONNECT_MS = 2000;

export function redisBackend(url: string): QueueBackend {
  const retryStrategy = (attempt: number): number => Math.min(attempt * 200, LONGEST_RECONNECT_MS);
  const clients: Redis[] = [];
  const connect = (options: { enableOfflineQueue?: boolean; maxRetriesPerRequest: number | null }): Redis => {
    const client = new Redis(url, { ...options, retryStrategy });
    // BullMQ reports these; a client with no listener of its own would print them too.
    clients.push(client.on("error", () => undefined));
    return client;
  };
  return {
    prefix: "benchcard",
    connection: connect({ enableOfflineQueue: false, maxRetriesPerRequest: 1 }),
    workerConnection: () => connect({ maxRetriesPerRequest: null }),
    close: async () => clients.forEach((client) => client.disconnect()),
  };
}
