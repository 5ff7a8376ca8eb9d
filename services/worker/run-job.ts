import { once } from "node:events";
import {
  BUSY_CARD_SECONDS,
  endJob,
  requeueJob,
  startJob,
  type JobNotes,
  type Turn,
} from "../../adapters/store/job-turns.js";
import { markStale } from "../../adapters/store/upstreams.js";
import { BenchcardError } from "../../core/errors.js";
import type { Job, JobType, Ticket } from "../../core/service/job.js";
import type { Service } from "../runtime/service.js";
import { announceEnd, Attempt, JobLost } from "./attempt.js";
import { CardBusy, runCardJob } from "./jobs/card-job.js";
import { runDocumentJob } from "./jobs/document-job.js";

const BACKOFF_FACTOR = 3;

/** Each handler ends by calling `attempt.succeed`. */
const HANDLERS: Record<JobType, (attempt: Attempt) => Promise<void>> = {
  generate: runCardJob,
  regenerate: runCardJob,
  verify: runCardJob,
  "run-card": runDocumentJob,
  leaderboard: runDocumentJob,
  "report-card": runDocumentJob,
};

class WorkerStopping extends Error {}

/** Queues the job again after a pause, or fails it if the cause will not pass or its attempts are used up. */
export async function retryOrFail(
  service: Service,
  job: Job & Turn,
  cause: BenchcardError,
  notes?: JobNotes,
): Promise<void> {
  const { db, queue, settings, log } = service;
  const error = { code: cause.code, message: cause.message };
  if (cause.retryable && job.attempts < settings.attempts) {
    const seconds = settings.retrySeconds * BACKOFF_FACTOR ** (job.attempts - 1);
    const ticket = await requeueJob(db, job, cause.code === "worker_lost" ? 0 : seconds, error);
    if (ticket) log.warn({ job: job.id, error, attempt: job.attempts }, "job will be tried again");
    return queue.offer(ticket ? [ticket] : []);
  }
  await db.transaction().execute(async (tx) => {
    const ended = await endJob(tx, job, { error }, notes);
    if (!ended) return;
    if (job.type === "regenerate" && job.card_id) await markStale(tx, job.card_id);
    await announceEnd(tx, ended);
    log.warn({ job: job.id, error }, "job failed");
  });
}

async function settle(attempt: Attempt, error: unknown): Promise<void> {
  const { service, job, notes } = attempt;
  if (error instanceof JobLost) return service.log.info({ job: job.id }, "job was cancelled or taken over");
  if (error instanceof WorkerStopping || error instanceof CardBusy) {
    const ticket = await requeueJob(service.db, job, error instanceof CardBusy ? BUSY_CARD_SECONDS : 0);
    return service.queue.offer(ticket ? [ticket] : []);
  }
  if (error instanceof BenchcardError) return retryOrFail(service, job, error, notes);
  service.log.error({ job: job.id, err: error }, "job met an unexpected error");
  const message = `The job met an unexpected error. The worker's log has the details under the job's id, ${job.id}.`;
  return retryOrFail(service, job, new BenchcardError(message, { code: "internal", retryable: true }), notes);
}

/** If the store is down and this throws, the job stays as it was, and a later sweep finds it. */
export async function runJob(service: Service, ticket: Ticket, stopping: AbortSignal): Promise<void> {
  if (stopping.aborted) return;
  const { job, later } = await startJob(service.db, ticket);
  if (!job) return service.queue.offer(later ? [later] : []);

  service.log.info({ job: job.id, type: job.type, attempt: job.attempts }, "job started");
  const attempt = new Attempt(service, job);
  const { signal } = attempt.options;
  const handBack = (): void => attempt.stop(new WorkerStopping());
  stopping.addEventListener("abort", handBack);
  // Work that overlooks the signal must not keep the worker; it can no longer store anything.
  const stopped = once(signal, "abort").then(() => signal.throwIfAborted());
  if (stopping.aborted) handBack();
  try {
    await Promise.race([HANDLERS[job.type](attempt), stopped]);
    service.log.info({ job: job.id }, "job succeeded");
  } catch (error) {
    await settle(attempt, signal.aborted ? signal.reason : error);
  } finally {
    stopping.removeEventListener("abort", handBack);
    attempt.stop();
  }
}
