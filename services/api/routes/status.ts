import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { ping } from "../../../adapters/store/database.js";
import type { Service } from "../../runtime/service.js";
import { hasKey } from "../access.js";
import type { Api } from "../api.js";
import { meSchema } from "../schemas/access.js";
import { MAX_BATCH, MAX_UPLOAD_FILES } from "../schemas/jobs.js";

const CHECK_TIMEOUT_MS = 3000;

const readiness = z.object({ status: z.enum(["ok", "degraded", "down"]), store: z.boolean(), queue: z.boolean() });

function answers(check: Promise<unknown>): Promise<boolean> {
  const answered = check.then(
    () => true,
    () => false,
  );
  return Promise.race([answered, sleep(CHECK_TIMEOUT_MS, false, { ref: false })]);
}

export function statusRoutes(app: Api, { db, queue, settings }: Service): void {
  app.get(
    "/healthz",
    { schema: { summary: "Whether the process is alive", response: { 200: z.object({ status: z.literal("ok") }) } } },
    () => ({ status: "ok" as const }),
  );

  app.get(
    "/readyz",
    {
      schema: {
        summary: "Whether requests can be served. Without the queue they can: jobs wait in the store",
        response: { 200: readiness, 503: readiness },
      },
    },
    async (_request, reply) => {
      const [store, queued] = await Promise.all([answers(ping(db)), answers(queue.waiting())]);
      return reply
        .code(store ? 200 : 503)
        .send({ status: store ? (queued ? "ok" : "degraded") : "down", store, queue: queued });
    },
  );

  app.get(
    "/v1/me",
    { config: { role: "read" }, schema: { summary: "Who the caller is", response: { 200: meSchema } } },
    ({ person }) => ({
      name: person.name,
      role: person.role,
      keys: hasKey(person),
      limits: {
        upload_bytes: settings.maxUploadBytes,
        upload_files: MAX_UPLOAD_FILES,
        batch: MAX_BATCH,
        lease_seconds: settings.reviewLeaseSeconds,
      },
    }),
  );
}
