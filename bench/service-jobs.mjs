// Submits jobs at once to an API with two workers, and checks that each makes one version of one card.
//   node bench/service-jobs.mjs --postgres URL --redis URL [--qdrant URL] [--jobs 200] [--models]
// Give it an empty database, and a Redis that no other benchcard uses.
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { openRig } from "./service-rig.mjs";

const text = { type: "string" };
const { values } = parseArgs({
  options: {
    postgres: text,
    redis: text,
    qdrant: text,
    jobs: { ...text, default: "200" },
    models: { type: "boolean" },
  },
});
if (!values.postgres || !values.redis) throw new Error("Give --postgres and --redis.");
const settings = {
  BENCHCARD_DATABASE_URL: values.postgres,
  BENCHCARD_REDIS_URL: values.redis,
  BENCHCARD_QDRANT_URL: values.qdrant,
};

const rig = await openRig({ paragraphs: 10, models: values.models, settings });
try {
  const [call] = await Promise.all([rig.serve(), rig.start("worker"), rig.start("worker")]);
  const started = performance.now();
  const seconds = () => Number(((performance.now() - started) / 1000).toFixed(1));
  const submit = (_, at) => call("/v1/jobs", { benchmark: `hf:bench/set-${at}` });
  const accepted = await Promise.all(Array.from({ length: Number(values.jobs) }, submit));
  const acceptedAfter = seconds();
  while ((await call("/v1/jobs?status=queued&status=running&limit=1")).items.length > 0) await sleep(250);
  const finishedAfter = seconds();

  const jobs = await Promise.all(accepted.map(({ id }) => call(`/v1/jobs/${id}`)));
  const sound = jobs.filter(
    ({ status, changed, card_version }) => status === "succeeded" && changed && card_version === 1,
  );
  const cards = (await call("/v1/cards?limit=1")).total;
  console.log({ submitted: jobs.length, succeeded: sound.length, cards, acceptedAfter, finishedAfter });
  if (sound.length !== jobs.length || cards !== jobs.length) process.exitCode = 1;
} finally {
  await rig.close();
}
