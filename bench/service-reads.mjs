// Read latency of the embedded server with many cards stored: idle, and then while jobs run.
//   node bench/service-reads.mjs [--cards 5000] [--seconds 60] [--rate 20] [--models]
// Requests leave on a fixed schedule and are timed from when they were due, so a stall counts for all that it delays.
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { cardsFolder, openRig, readPath } from "./service-rig.mjs";

const ALLOWED_RATIO = 3;
const number = (value) => ({ type: "string", default: String(value) });
const { values } = parseArgs({
  options: { cards: number(5000), seconds: number(60), rate: number(20), models: { type: "boolean" } },
});
const [cards, seconds, rate] = [values.cards, values.seconds, values.rate].map(Number);

async function measure(call, duration) {
  const start = performance.now();
  const timings = [];
  for (let at = 0; at < duration * rate; at += 1) {
    const due = start + (at * 1000) / rate;
    await sleep(Math.max(0, due - performance.now()));
    timings.push(call(readPath(at, cards)).then(() => performance.now() - due));
  }
  const sorted = (await Promise.all(timings)).sort((a, b) => a - b);
  const percentile = (share) => Number(sorted[Math.ceil(share * sorted.length) - 1].toFixed(1));
  return { requests: sorted.length, p50: percentile(0.5), p99: percentile(0.99), max: percentile(1) };
}

const rig = await openRig({ paragraphs: 150, models: values.models });
try {
  const call = await rig.serve();
  console.log(await rig.start("import", cardsFolder(cards)));
  // The worker embeds the cards in the background, and the server is idle only after that.
  const backlog = async () => (await call("/v1/cards?q=tides&match=meaning")).notice?.includes("not yet");
  while (await backlog()) await sleep(2000);
  await measure(call, 5);
  const idle = await measure(call, seconds);

  await call("/v1/jobs/batch", { benchmarks: Array.from({ length: 500 }, (_, at) => `hf:bench/set-${at}`) });
  const busy = await measure(call, seconds);
  const count = async (status) => (await call(`/v1/jobs?status=${status}&limit=200`)).items.length;
  if ((await count("queued")) === 0 || (await count("failed")) > 0) throw new Error("Jobs did not run throughout.");

  const ratio = Number((busy.p99 / idle.p99).toFixed(2));
  console.log({ cards, idle, busy, ratio, jobsFinished: await count("succeeded") });
  if (ratio > ALLOWED_RATIO) process.exitCode = 1;
} finally {
  await rig.close();
}
