import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { deliver, HUB_SECRET } from "../support/changing-hub.js";
import { benchcard } from "../support/cli.js";
import { CLUSTER, startCluster } from "../support/cluster.js";
import { LOCAL_MODELS, MODELS } from "../support/models.js";
import { describeWith, SHARED, sharedData, startMirror } from "../support/needs.js";
import { scratchFolder } from "../support/scratch.js";
import { startServer, until } from "../support/service.js";

const EDIT = "Researchers who compare models on everyday science.";

async function editThenChange(start) {
  const mirror = await startMirror();
  const api = await start({
    ...mirror.env,
    BENCHCARD_HUB_WEBHOOK_SECRET: HUB_SECRET,
    BENCHCARD_WEBHOOK_QUIET_SECONDS: "0",
  });
  onTestFinished(() => Promise.all([api, ...(api.workers ?? [])].map(({ kill }) => kill())).then(mirror.close));
  const path = `/v1/cards/${(await api.run({ benchmark: "hf:allenai/ai2_arc" })).card_id}`;
  await api.patch(path, { version: 1, field: "purpose_and_intended_users.audience", value: [EDIT] });

  const body = readFileSync(sharedData("benchmarks", "arc", "hf", "README.md"), "utf8").replace(
    "cc-by-sa-4.0",
    "apache-2.0",
  );
  const commit = await (
    await fetch(`${mirror.url}/_control/datasets/allenai/ai2_arc/README.md`, { method: "PUT", body })
  ).json();
  const receipt = await deliver(api, {
    event: { scope: "repo.content", action: "update" },
    repo: { type: "dataset", name: "allenai/ai2_arc" },
    updatedRefs: [{ ref: "refs/heads/main", ...commit }],
  });
  expect(await api.finished(receipt.body.jobs[0])).toMatchObject({ status: "succeeded", card_version: 3 });

  expect((await api.read(path)).card.purpose_and_intended_users.audience).toEqual([EDIT]);
  const { fields, sources } = await api.read(`${path}/diff`);
  expect(sources).toMatchObject([{ source: "hub", revision_before: commit.oldSha, revision_after: commit.newSha }]);
  expect(fields).toMatchObject([
    { field: "ethical_and_legal_considerations.data_licensing", after: expect.stringContaining("Apache") },
  ]);
}

describeWith(SHARED, "a real benchmark, embedded", () => {
  test("keeps its edit when its README changes", () => editThenChange(startServer));
});

describeWith([SHARED, ...CLUSTER], "a real benchmark, in a cluster", () => {
  test("keeps its edit when its README changes", () => editThenChange(startCluster));
});

describeWith(MODELS, "the catalog with the embedding model", () => {
  test("finds a card by its meaning, with no word in common", async () => {
    const card = (name, overview) => JSON.stringify({ benchmark_details: { name, overview } });
    const folder = scratchFolder({
      "a.json": card("Clinic", "Questions that doctors answer about patients, diseases and treatments."),
      "b.json": card("Snippets", "Python functions that must pass unit tests."),
    });
    const api = await startServer({ ...LOCAL_MODELS, BENCHCARD_EMBEDDING_MODEL: "" });
    await benchcard(["import", folder], { env: api.env });
    const found = await until(async () => {
      const page = await api.read("/v1/cards?q=medical+diagnosis&match=meaning");
      return page.notice === null && page;
    });
    expect(found.items.map(({ id }) => id)).toEqual(["clinic"]);
    expect((await api.read("/v1/cards?q=medical+diagnosis")).items).toEqual([]);
  });
});
