import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { beforeAll, expect, test } from "vitest";
import { deliver, readme, startChangingHub } from "../support/changing-hub.js";
import { benchcard } from "../support/cli.js";
import { newDatabase, POSTGRES } from "../support/cluster.js";
import { describeWith } from "../support/needs.js";
import { scratchFolder } from "../support/scratch.js";
import { dataFolder, startServer } from "../support/service.js";

const card = (name, overview) => JSON.stringify({ benchmark_details: { name, overview }, theirs: { kept: true } });
const folder = scratchFolder({
  "cards/a.json": card("Twin", "The first of two."),
  "cards/b.json": card("Twin", "The second, with a classi\0cation."),
  "cards/tides.json": card("Acme Tides", "Someone else's card of the same name."),
  "cards/broken.json": "{",
});
const file = join(folder, "all.gz");
const PAGES = [
  "/v1/cards",
  "/v1/cards/acme-tides",
  "/v1/cards/acme-tides/versions",
  "/v1/cards/acme-tides/sources/hub",
  "/v1/reviews",
  "/v1/decisions",
  "/v1/jobs",
  "/v1/cards?q=twin",
];
let hub, server, key, imported, before;

beforeAll(async () => {
  hub = await startChangingHub();
  server = await startServer({ ...hub.env, BENCHCARD_WEBHOOK_QUIET_SECONDS: "0" });
  hub.commit("acme/tides", readme("Tides"));
  await server.run({ benchmark: "hf:acme/tides" });
  await server.patch("/v1/cards/acme-tides", {
    version: 1,
    field: "data.format",
    value: 'Rows\twith "quotes",\nlines and \u2028.',
  });
  imported = await benchcard(["import", join(folder, "cards"), "--json"], { env: server.env });
  key = await server.createKey("Ana", "admin");
  before = await Promise.all(PAGES.map(server.withKey(key).read));
  expect((await benchcard(["backup", file], { env: server.env })).code).toBe(0);
});

test("import adds unverified cards to a running server, replaces none, and adds nothing twice", async () => {
  const { cards, skipped } = JSON.parse(imported.stdout);
  expect(new Set([...cards.map(({ id }) => id), "acme-tides"]).size).toBe(4);
  expect(skipped).toMatchObject([{ path: "broken.json" }]);
  expect(await server.withKey(key).read(`/v1/cards/${cards[1].id}`)).toMatchObject({
    card: { theirs: { kept: true } },
    summary: { origin: "imported", verdict: "unverified", freshness: "unchecked" },
    warnings: [{ code: "card_character" }],
  });
  const again = await benchcard(["import", join(folder, "cards", "a.json")], { env: server.env });
  expect(again.stdout).toContain("added as unverified: 0. There already: 1.");
});

async function expectRestored(env) {
  expect(await benchcard(["restore", file], { env })).toMatchObject({ code: 0 });
  const restored = await startServer({ ...server.env, ...env });
  const api = restored.withKey(key);
  expect(await Promise.all(PAGES.map(api.read))).toEqual(before);

  const { jobs } = (await deliver(api, hub.commit("acme/tides", readme("Tides", { size: "3,400" })))).body;
  expect(await api.finished(jobs[0])).toMatchObject({ card_version: 3 });
  const { body } = await api.patch("/v1/cards/acme-tides", { version: 3, field: "data.source", value: null });
  expect(body.edits.map(({ field }) => field)).toEqual(["data.format", "data.source"]);
  await restored.kill();
}

test("a restore refuses a store that is in use and a damaged file, and a sound one brings everything back", async () => {
  expect(await benchcard(["restore", file], { env: server.env })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("never overwrites"),
  });
  const env = { BENCHCARD_DATA_DIR: await dataFolder() };
  const whole = readFileSync(file);
  for (const damaged of [whole.subarray(0, -100), gzipSync(String(gunzipSync(whole)).replace(/^end\t.*\n/m, ""))]) {
    writeFileSync(join(folder, "damaged.gz"), damaged);
    const refused = await benchcard(["restore", join(folder, "damaged.gz")], { env });
    expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining("Nothing was restored") });
  }
  await expectRestored(env);
});

describeWith(POSTGRES, "from the embedded store to Postgres", () => {
  test("everything moves, and the service goes on from there", async () =>
    expectRestored({ BENCHCARD_DATABASE_URL: await newDatabase() }));
});
