import { create } from "tar";
import { describe, expect, test } from "vitest";
import { scratchFolder } from "../support/scratch.js";
import { lmEvalTask, standInWorld, unitxtCard } from "../support/stand-in-world.js";

const sha = (digit) => digit.repeat(40);

describe("a catalog", () => {
  test("comes from GitHub in one download a commit, and is pinned to it", async () => {
    const long = `knots_${"x".repeat(120)}`;
    const cwd = scratchFolder({
      "top/src/unitxt/catalog/cards/knots.json": unitxtCard("rope/knots"),
      [`top/lm_eval/tasks/knots/${long}.yaml`]: lmEvalTask("knots", "rope/knots"),
    });
    const body = await create({ gzip: true, cwd }, ["top"]).concat();
    let head = sha("a");
    const world = await standInWorld({
      env: (url) => ({ BENCHCARD_GITHUB_URL: url, BENCHCARD_UNITXT_CATALOG: "", BENCHCARD_LM_EVAL_TASKS: "" }),
      other: ({ pathname }) =>
        pathname.endsWith("/commits")
          ? { json: [{ sha: head }] }
          : pathname.includes("/tarball/")
            ? { body }
            : undefined,
    });
    const downloads = () => world.requests.filter(({ path }) => path.includes("IBM/unitxt/tarball")).length;

    const { source } = await world.gather("knots");
    expect(source("unitxt")).toMatchObject({
      revision: head,
      upstream: { repo: "IBM/unitxt", paths: ["src/unitxt/catalog/cards/knots.json"] },
    });
    expect(source("lm-eval").upstream.paths).toContain(`lm_eval/tasks/knots/${long}.yaml`);
    await world.gather("knots");
    expect(downloads()).toBe(1);
    head = sha("b");
    expect([(await world.gather("knots")).source("unitxt").revision, downloads()]).toEqual([head, 2]);
  });

  test("is read file by file from a plain URL", async () => {
    const world = await standInWorld({
      env: (url) => ({ BENCHCARD_UNITXT_CATALOG: `${url}/catalog/` }),
      other: ({ pathname }) => (pathname === "/catalog/cards/knots.json" ? unitxtCard("rope/knots") : undefined),
    });
    expect((await world.gather("unitxt:cards.knots")).ids).toEqual(["unitxt"]);
  });
});

describe("the project's pages", () => {
  const summary = "Knots asks a model which of four knots will hold a given load on a wet rope in a storm.";

  async function gathered({ readme, page, env }) {
    const datasets = {};
    const answers = {
      "/repos/rope/knots/commits": { json: [{ sha: sha("c") }] },
      "/repos/rope/knots/readme": {
        json: { path: "README.md", content: Buffer.from(readme ?? "").toString("base64") },
      },
      "/home": page,
    };
    const world = await standInWorld({
      datasets,
      other: ({ pathname }) => answers[pathname],
      env: env ?? ((url) => ({ BENCHCARD_GITHUB_URL: url })),
    });
    const home = env ? "https://knots.example/" : `${world.url}/home`;
    datasets["rope/knots"] = {
      readme: `- **Homepage:** ${home}\n- **Repository:** https://github.com/rope/knots\n\n${summary}`,
    };
    const dossier = await world.gather("hf:rope/knots");
    return { ...dossier, warnings: dossier.warnings.filter(({ code }) => code !== "paper_not_found") };
  }

  test("join the sources, a copy of the Hub card marked as one", async () => {
    const page = {
      headers: { "content-type": "text/html" },
      body: "<html><title>Knots</title><p>Sailors wrote every question.</p></html>",
    };
    const { source } = await gathered({ readme: `# Knots\n\n${summary}`, page });
    expect(source("github")).toMatchObject({
      kind: "web",
      revision: sha("c"),
      copiedFrom: "hub",
      upstream: { paths: ["README.md"] },
    });
    expect(source("homepage").text).toContain("Sailors wrote every question.");
  });

  test("stay out when they are about something else, and a failure is a warning", async () => {
    const { ids, warnings } = await gathered({ readme: "# RopeKit\n\nA library.", page: { status: 500 } });
    expect([ids, warnings]).toMatchObject([
      ["hub"],
      [{ code: "extra_source_unread", unread: expect.stringContaining("/home") }],
    ]);
  });

  test("on hosts that are not allowed give one warning in all", async () => {
    expect((await gathered({ env: {} })).warnings).toMatchObject([{ code: "host_not_allowed" }]);
  });
});

describe("Every Eval Ever results", () => {
  const record = (model, scores) =>
    JSON.stringify({
      source_metadata: { source_name: "Rope Board" },
      model_info: { id: model },
      evaluation_results: Object.entries(scores).map(([name, score]) => ({
        evaluation_name: name,
        metric_config: {
          metric_name: "error rate",
          evaluation_description: "A caption",
          lower_is_better: true,
          min_score: 0,
          max_score: 1,
        },
        score_details: { score },
      })),
    });
  const folder = () =>
    scratchFolder({
      "a/1.json": record("big", { Knots: 0.2, Sails: 0.5, "Mean score": 0.35 }),
      "b/2.json": record("small", { Knots: 0.7 }),
      "c/3.json": record("absent", { Knots: -1 }),
      "d/4.json": "{ cut off",
    });

  test("give attributed scores, the best first, and say that no maker's source was found", async () => {
    const { facts, source, findings, warnings } = await (await standInWorld()).gather(`eee:${folder()}#knots`);
    expect(facts("results", "score")).toMatchObject([
      { system: "big", value: 0.2, lowerIsBetter: true },
      { system: "small", value: 0.7 },
    ]);
    expect(source("results").text).toContain("Rope Board reports that big scores 0.2 on Knots");
    expect(source("results").text).not.toContain("A caption");
    expect([findings, warnings[0]]).toMatchObject([[{ kind: "identity" }], { unread: "d/4.json" }]);
  });

  test("on several benchmarks list them, and as an added source give only this one's", async () => {
    const world = await standInWorld({ catalogs: { "unitxt/cards/sails.json": unitxtCard("rope/sails") } });
    expect((await world.gather(`eee:${folder()}`)).facts("results", "members")).toMatchObject([
      { members: ["Knots", "Sails"] },
    ]);
    const added = await world.gather({ benchmark: "sails", sources: [`eee:${folder()}`] });
    expect(added.facts("results", "score")).toMatchObject([{ system: "big", value: 0.5 }]);
  });
});
