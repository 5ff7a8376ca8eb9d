import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import type { Db } from "../../../adapters/store/database.js";
import { cancelJob, getJob, listJobs, retryJob } from "../../../adapters/store/jobs.js";
import { isFinished, jobSchema, type Job } from "../../../core/service/job.js";
import type { Service } from "../../runtime/service.js";
import type { Api } from "../api.js";
import { newestFirst } from "../paging.js";
import { HttpError } from "../problems.js";
import { idParams, pageOf } from "../schemas/common.js";
import { jobListQuery } from "../schemas/jobs.js";

const LOOK_EVERY_MS = 300;
const KEEP_ALIVE_MS = 15_000;
const MAX_STREAMS = 200;

/** Each event is the whole job, so a client that reconnects has missed nothing. */
async function* jobEvents(db: Db, first: Job, isOpen: () => boolean): AsyncGenerator<string> {
  let sent = { data: "", at: 0 };
  for (let job = first; isOpen(); job = await getJob(db, first.id).catch(() => job)) {
    const data = JSON.stringify(job);
    if (data !== sent.data || Date.now() - sent.at > KEEP_ALIVE_MS) {
      yield data === sent.data ? ": waiting\n\n" : `event: job\ndata: ${data}\n\n`;
      sent = { data, at: Date.now() };
    }
    if (isFinished(job.status)) return;
    await sleep(LOOK_EVERY_MS);
  }
}

export function jobRoutes(app: Api, { db, queue }: Service): void {
  const one = { params: idParams, response: { 200: jobSchema } };
  const streams = new Set<object>();
  app.addHook("preClose", async () => streams.clear());

  app.get(
    "/v1/jobs",
    {
      config: { role: "read" },
      schema: { summary: "List jobs", querystring: jobListQuery, response: { 200: pageOf(jobSchema) } },
    },
    ({ query }) => newestFirst(query, (limit, before) => listJobs(db, query, limit, before)),
  );

  app.get("/v1/jobs/:id", { config: { role: "read" }, schema: { summary: "Get a job", ...one } }, ({ params }) =>
    getJob(db, params.id),
  );

  app.get(
    "/v1/jobs/:id/events",
    {
      config: { role: "read" },
      exposeHeadRoute: false,
      schema: { summary: "Follow a job as server-sent events", params: idParams },
    },
    async ({ params }, reply) => {
      const job = await getJob(db, params.id);
      if (streams.size >= MAX_STREAMS) {
        throw new HttpError(429, "too_many_streams", `${MAX_STREAMS} event streams are open. Poll the job instead.`);
      }
      if (!reply.raw.destroyed) streams.add(reply);
      reply.raw.once("close", () => streams.delete(reply));
      const events = Readable.from(jobEvents(db, job, () => streams.has(reply)));
      return reply.type("text/event-stream").header("x-accel-buffering", "no").send(events);
    },
  );

  app.post(
    "/v1/jobs/:id/cancel",
    { config: { role: "submit" }, schema: { summary: "Cancel a job", ...one } },
    ({ params }) => cancelJob(db, params.id),
  );

  app.post(
    "/v1/jobs/:id/retry",
    {
      config: { role: "submit" },
      schema: { summary: "Retry a failed or cancelled job", params: idParams, response: { 202: jobSchema } },
    },
    async ({ params }, reply) => {
      const ticket = await retryJob(db, params.id);
      const job = await getJob(db, params.id);
      queue.offer([ticket]);
      return reply.code(202).send(job);
    },
  );
}
