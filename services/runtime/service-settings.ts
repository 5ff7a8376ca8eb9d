import { z } from "zod";
import { readFolders } from "./folders.js";
import { readSettings, type Environment } from "./settings.js";

const seconds = z.coerce.number().min(0).max(1e7);
const count = z.coerce.number().int().min(1);

const schema = z.object({
  BENCHCARD_DATABASE_URL: z.url({ protocol: /^postgres(ql)?$/, error: "it must be a postgres:// URL" }).optional(),
  BENCHCARD_REDIS_URL: z.url({ protocol: /^rediss?$/, error: "it must be a redis:// or rediss:// URL" }).optional(),
  BENCHCARD_QDRANT_URL: z.url({ protocol: /^https?$/, error: "it must be an http:// or https:// URL" }).optional(),
  BENCHCARD_QDRANT_KEY: z.string().optional(),
  BENCHCARD_HUB_WEBHOOK_SECRET: z.string().optional(),
  BENCHCARD_GITHUB_WEBHOOK_SECRET: z.string().optional(),
  BENCHCARD_WEBHOOK_QUIET_SECONDS: seconds.default(2),
  BENCHCARD_POLL_HOURS: z.coerce.number().min(0).max(1e4).default(24),
  BENCHCARD_WORKER_CONCURRENCY: count.max(32).default(1),
  BENCHCARD_JOB_ATTEMPTS: count.max(10).default(5),
  BENCHCARD_RETRY_SECONDS: seconds.default(2),
  BENCHCARD_JOB_LEASE_SECONDS: seconds.min(1).default(60),
  BENCHCARD_JOB_TIMEOUT_SECONDS: seconds.min(1).max(1e6).default(7200),
  BENCHCARD_REVIEW_LEASE_SECONDS: count.max(1e6).default(300),
  BENCHCARD_RATE_LIMIT: count.default(6000),
  BENCHCARD_MAX_QUEUED: count.default(10_000),
  BENCHCARD_MAX_UPLOAD_MB: count.max(200).default(100),
  BENCHCARD_LOG_LEVEL: z.enum(["debug", "info", "warn", "error", "silent"]).default("info"),
});

const settingsSchema = schema.transform((set) => ({
  databaseUrl: set.BENCHCARD_DATABASE_URL,
  redisUrl: set.BENCHCARD_REDIS_URL,
  qdrantUrl: set.BENCHCARD_QDRANT_URL,
  qdrantKey: set.BENCHCARD_QDRANT_KEY,
  hubSecret: set.BENCHCARD_HUB_WEBHOOK_SECRET,
  githubSecret: set.BENCHCARD_GITHUB_WEBHOOK_SECRET,
  quietSeconds: set.BENCHCARD_WEBHOOK_QUIET_SECONDS,
  pollSeconds: set.BENCHCARD_POLL_HOURS * 3600,
  concurrency: set.BENCHCARD_WORKER_CONCURRENCY,
  attempts: set.BENCHCARD_JOB_ATTEMPTS,
  retrySeconds: set.BENCHCARD_RETRY_SECONDS,
  jobLeaseSeconds: set.BENCHCARD_JOB_LEASE_SECONDS,
  jobTimeoutSeconds: set.BENCHCARD_JOB_TIMEOUT_SECONDS,
  reviewLeaseSeconds: set.BENCHCARD_REVIEW_LEASE_SECONDS,
  requestsPerMinute: set.BENCHCARD_RATE_LIMIT,
  maxQueued: set.BENCHCARD_MAX_QUEUED,
  maxUploadBytes: set.BENCHCARD_MAX_UPLOAD_MB * 2 ** 20,
  logLevel: set.BENCHCARD_LOG_LEVEL,
}));

export type ServiceSettings = z.output<typeof settingsSchema> & { dataFolder: string };

export function readServiceSettings(environment: Environment): ServiceSettings {
  return { ...readSettings(settingsSchema, environment), dataFolder: readFolders(environment).data };
}
