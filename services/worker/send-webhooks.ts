import { createHmac } from "node:crypto";
import { retryHint } from "../../adapters/http/retry-hint.js";
import { disableEndpoint, settleDelivery, takeDeliveries, type DueDelivery } from "../../adapters/store/outbox.js";
import { messageOf } from "../../core/errors.js";
import type { Service } from "../runtime/service.js";

const AT_ONCE = 10;
const TIMEOUT_SECONDS = 20;
const HOUR = 3600;
/** The pauses between tries, about three days in all. */
const PAUSES = [5, 60, 300, 1800, 2 * HOUR, 5 * HOUR, 10 * HOUR, 14 * HOUR, 20 * HOUR, 24 * HOUR];

/** The headers of the Standard Webhooks specification. */
function signedHeaders({ id, body, secret }: DueDelivery): Record<string, string> {
  const timestamp = String(Math.floor(Date.now() / 1000));
  const key = Buffer.from(secret.replace(/^whsec_/, ""), "base64");
  const signature = createHmac("sha256", key).update(`${id}.${timestamp}.${body}`).digest("base64");
  return { "webhook-id": id, "webhook-timestamp": timestamp, "webhook-signature": `v1,${signature}` };
}

function nextPause(attempts: number, askedMs: number | undefined): number | undefined {
  const pause = PAUSES[attempts - 1];
  if (pause === undefined) return undefined;
  return askedMs === undefined ? pause * (0.8 + 0.4 * Math.random()) : Math.min(Math.max(1, askedMs / 1000), 24 * HOUR);
}

async function deliver(
  { db, log }: Service,
  delivery: DueDelivery,
  send: typeof fetch,
  stopping: AbortSignal,
): Promise<void> {
  const { id, url, body, attempts } = delivery;
  const abort = new AbortController();
  const stop = (): void => abort.abort(new Error("no answer in time"));
  const timer = setTimeout(stop, TIMEOUT_SECONDS * 1000);
  stopping.addEventListener("abort", stop);
  let failure: { error: string; askedMs?: number };
  try {
    const headers = { "content-type": "application/json", "user-agent": "benchcard", ...signedHeaders(delivery) };
    const reply = await send(url, { method: "POST", headers, body, redirect: "manual", signal: abort.signal });
    await reply.body?.cancel();
    if (reply.ok) return await settleDelivery(db, id);
    if (reply.status === 410) return await disableEndpoint(db, delivery.endpoint_id);
    failure = {
      error: `The endpoint answered ${reply.status}.`,
      askedMs: retryHint(Object.fromEntries(reply.headers)),
    };
  } catch (error) {
    failure = { error: `The endpoint could not be reached: ${messageOf((error as Error).cause ?? error)}` };
  } finally {
    clearTimeout(timer);
    stopping.removeEventListener("abort", stop);
  }
  log.warn({ delivery: id, endpoint: delivery.endpoint_id, attempts, error: failure.error }, "webhook not delivered");
  await settleDelivery(db, id, { error: failure.error, retryIn: nextPause(attempts, failure.askedMs) });
}

/** Sends every delivery that is due. */
export async function sendWebhooks(service: Service, send: typeof fetch, stopping: AbortSignal): Promise<void> {
  while (!stopping.aborted) {
    const due = await takeDeliveries(service.db, AT_ONCE, 2 * TIMEOUT_SECONDS);
    if (due.length === 0) return;
    await Promise.all(due.map((delivery) => deliver(service, delivery, send, stopping)));
  }
}
