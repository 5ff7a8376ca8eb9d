import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { createLlm } from "../../services/runtime/llm.js";
import { startLlmServer } from "../support/llm-server.js";
import { lmEvalTask, standInWorld, unitxtCard } from "../support/stand-in-world.js";

const PAPER = {
  title: "TideTable: Questions on Harbour Timetables",
  abstract: "We introduce the Timetables of Tides (TideTable), a benchmark of questions on harbours.",
  authors: ["A. Example", "B. Sample"],
};
const SEQUEL = {
  title: "TideTable-Pro: Harder Questions",
  abstract: "We introduce TideTable-Pro, a benchmark built on TideTable.",
};
const link = (id) => `https://arxiv.org/abs/${id}`;
const card = (body) => ({ "harbour/tide_table": { readme: `# Tide table\n${body}` } });
const paperOf = ({ sources }) => sources.find(({ kind }) => kind === "paper")?.uri;

const family = () => ({
  papers: { 2401.00001: PAPER, 2402.00002: SEQUEL },
  datasets: {
    "harbour/tide_table": {
      tags: ["arxiv:2402.00002", "arxiv:2401.00001"],
      readme: `Tides.`,
      infos: { north: { splits: { test: { num_examples: 30 } } }, south: { splits: { test: { num_examples: 40 } } } },
    },
  },
  catalogs: {
    "unitxt/cards/tide_table/north.json": unitxtCard("harbour/tide_table", "north"),
    "unitxt/cards/tide_table/south.json": unitxtCard("harbour/tide_table", "south"),
    "tasks/tidetable/north.yaml": lmEvalTask("tidetable_north", "harbour/tide_table", "north"),
    "tasks/tidetable/south.yaml": lmEvalTask("tidetable_south", "harbour/tide_table", "south"),
  },
});

describe("an id", () => {
  test.each([
    "Tide Table",
    "unitxt:cards.tide_table",
    "lm-eval:tidetable",
    "hf:harbour/tide_table",
    "harbour/tide_table",
    "arxiv:2401.00001",
    "https://arxiv.org/pdf/2401.00001.pdf",
    `name:${PAPER.title}`,
  ])("written as %s gives the same benchmark and sources", async (id) => {
    const { benchmark, ids, source, findings } = await (await standInWorld(family())).gather(id);
    expect([benchmark.id, benchmark.name, ids, findings]).toEqual([
      "tide-table",
      "TideTable",
      ["paper", "hub", "unitxt", "lm-eval"],
      [],
    ]);
    expect(source("paper")).toMatchObject({ uri: link("2401.00001"), revision: "v2" });
  });

  test.each(["unitxt:cards.tide_table.south", "lm-eval:tidetable_south"])(
    "of a member, %s, gives that member's facts",
    async (id) => {
      const { benchmark, facts, source } = await (await standInWorld(family())).gather(id);
      expect(benchmark).toMatchObject({ id: "tide-table-south", name: "TideTable", subset: "south" });
      expect(facts("hub", "size").map(({ count }) => count)).toEqual([40, 40]);
      expect(source("unitxt").text + source("lm-eval").text).not.toContain("north");
    },
  );

  test.each([
    ["tide_tabel", /Near matches: tide_table/],
    ["unitxt:cards.tide_tabel", /Near matches: unitxt:cards.tide_table/],
    ["arxiv:2499.99999", /arXiv has no paper/],
    ["arxiv:tides", /not an arXiv id/],
    ["hf:../models/x?y=", /not a Hub data set/],
    ["kaggle:tides", /not a known prefix/],
    ["./no-such.pdf", /no file or folder/],
    [" ", /Name a benchmark/],
  ])("that is wrong, %j, is refused with its cause", async (id, message) => {
    await expect((await standInWorld(family())).gather(id)).rejects.toMatchObject({
      name: "InputError",
      message: expect.stringMatching(message),
    });
  });

  test("is not called unknown while the Hub is down", async () => {
    const world = await standInWorld({ other: () => ({ status: 503, headers: { "retry-after": "0" } }) });
    await expect(world.gather("tides")).rejects.toMatchObject({ code: "no_usable_source", retryable: true });
  });

  test("does not take in a harness's namesake", async () => {
    const { ids, benchmark } = await (
      await standInWorld({
        papers: { 2401.00001: PAPER },
        datasets: card(`- **Paper:** ${link("2401.00001")}`),
        catalogs: { "unitxt/cards/tide_table.json": unitxtCard("laundry/soap", undefined, { arxiv: "1901.00009" }) },
      })
    ).gather("hf:harbour/tide_table");
    expect([ids, benchmark.id]).toEqual([["paper", "hub"], "harbour-tide-table"]);
  });

  test("of a suite's member takes its own part of the suite's data set, and not the suite's paper", async () => {
    const readme = `---\npretty_name: SeaBench\n---\n- **Paper:** ${link("2401.00003")}\n### Summary\nNine tasks.\n#### knots\nKnots asks which knot holds.\n#### sails\nSails is other.`;
    const dossier = await (
      await standInWorld({
        papers: {
          2401.00003: {
            title: "SeaBench: Nine Tasks",
            abstract: "We present SeaBench.",
            body: "Knots (Rope et al., 2011) is one.",
          },
        },
        datasets: { "harbour/seabench": { readme } },
        catalogs: { "unitxt/cards/knots.json": unitxtCard("harbour/seabench", "knots") },
      })
    ).gather("knots");
    expect([paperOf(dossier), dossier.facts("hub", "parent")]).toMatchObject([undefined, [{ parent: "SeaBench" }]]);
    expect(dossier.source("hub").text).toContain("which knot holds");
    expect(dossier.source("hub").text).not.toMatch(/Nine tasks|Sails/);
  });

  test("sees a local catalog's change at the next gather", async () => {
    const world = await standInWorld(family());
    await world.gather("lm-eval:tidetable");
    writeFileSync(
      join(world.folder, "tasks/tidetable/east.yaml"),
      lmEvalTask("tidetable_east", "harbour/tide_table", "east"),
    );
    expect((await world.gather("lm-eval:tidetable_east")).benchmark.subset).toBe("east");
  });
});

describe("the paper", () => {
  const gathered = async (readme, papers, more) =>
    (await standInWorld({ datasets: card(readme), papers, ...more })).gather("hf:harbour/tide_table");
  const model = { title: "Reading Almanacs with Small Networks", abstract: "We study networks." };

  test("comes with arXiv's authors, its reason and its pages in place, and both steps are recorded", async () => {
    const { source, facts, steps } = await gathered(link("2401.00001"), { 2401.00001: PAPER });
    const { text, pages, reason } = source("paper");
    expect(facts("paper", "author").map(({ name }) => name)).toEqual(PAPER.authors);
    expect(text.slice(pages[0].start)).toMatch(/^# TideTable/);
    expect(reason).toBe("Cited by the Hub card, and its title opens with the benchmark's name.");
    expect(steps.map(({ name }) => name)).toEqual(["resolve", "extract"]);
  });

  test("is found by a cited title when only its body names the benchmark", async () => {
    const papers = { 2301.00004: { ...model, body: "Our Tide Table set has 70 questions." } };
    const dossier = await gathered("@misc{a, title={Reading almanacs with small networks}}", papers);
    expect([paperOf(dossier), dossier.findings]).toEqual([link("2301.00004"), []]);
  });

  test("is found by name when nothing links to it, past a sequel and a critique", async () => {
    const critique = { title: "Is TideTable a Good Benchmark?", abstract: "We present a study of TideTable." };
    expect(paperOf(await gathered("Tides.", { 2301.00005: critique, 2302.00002: SEQUEL, 2401.00001: PAPER }))).toBe(
      link("2401.00001"),
    );
  });

  test("is found on arXiv by the title of an unreachable link, though its name is spaced and its subtitle changed", async () => {
    const line =
      "- **Paper:** [Tide Table: Questions about Real Harbour Timetables](https://aclanthology.org/P18-1023)";
    expect(paperOf(await gathered(line, { 2401.00001: PAPER }))).toBe(link("2401.00001"));
  });

  test.each([
    "We introduce a benchmark that is a translation of the English TideTable.",
    "We propose a method that gains on three benchmarks, Knots and TideTable.",
  ])("is not one whose abstract says: %s", async (abstract) => {
    expect(paperOf(await gathered("Tides.", { 2301.00004: { ...model, abstract } }))).toBeUndefined();
  });

  test("is not one that is cited in passing, or that introduces something else", async () => {
    const user = { ...model, body: "We test on TideTable (Example et al., 2024)." };
    const dossier = await gathered(`- **Paper:** ${link("2402.00002")}\nSee ${link("2301.00004")}.`, {
      2402.00002: SEQUEL,
      2301.00004: user,
    });
    expect([paperOf(dossier), dossier.findings]).toMatchObject([
      undefined,
      [{ kind: "identity", message: expect.stringContaining("introduces TideTable-Pro") }],
    ]);
  });

  test("is kept, with a finding, when the card gives it but it never names the benchmark", async () => {
    const dossier = await gathered(`- **Paper:** ${link("2301.00004")}`, { 2301.00004: model });
    expect([paperOf(dossier), dossier.findings]).toMatchObject([link("2301.00004"), [{ kind: "identity" }]]);
  });

  test("that is corrupt gives a warning that names it, and leaves its abstract", async () => {
    const other = ({ pathname }) =>
      pathname.startsWith("/pdf/") ? "<html><p>Too many requests</p></html>" : undefined;
    const { ids, warnings } = await gathered(link("2401.00001"), { 2401.00001: PAPER }, { other });
    expect([ids, warnings]).toMatchObject([["abstract", "hub"], [{ unread: `the paper ${link("2401.00001")}` }]]);
  });

  test("is read even while arXiv's catalogue refuses", async () => {
    const other = ({ pathname }) =>
      pathname === "/api/query" ? { status: 429, headers: { "retry-after": "0" } } : undefined;
    const dossier = await gathered(link("2401.00001"), { 2401.00001: PAPER }, { other });
    expect([paperOf(dossier), dossier.warnings]).toMatchObject([link("2401.00001"), [{ code: "source_unavailable" }]]);
  });

  test.each([
    ["https://www.aclweb.org/anthology/P18-1023/", "/P18-1023.pdf", "https://aclanthology.org/P18-1023"],
    ["https://openreview.net/forum?id=aB_1", "/pdf?id=aB_1", "https://openreview.net/forum?id=aB_1"],
  ])("at %s is read from its host", async (url, route, uri) => {
    const other = ({ pathname, search }) => (pathname + search === route ? `%TEXT\n# ${PAPER.title}` : undefined);
    const env = (base) => ({ BENCHCARD_ACL_URL: base, BENCHCARD_OPENREVIEW_URL: base });
    expect(paperOf(await gathered(`- **Paper:** ${url}`, {}, { other, env }))).toBe(uri);
  });

  test.each([
    [
      "OpenAlex",
      "/works",
      { results: [{ title: PAPER.title, locations: [{ landing_page_url: "https://doi.org/10.18653/v1/p18-1023" }] }] },
    ],
    [
      "Semantic Scholar",
      "/graph/v1/paper/search/match",
      { data: [{ title: PAPER.title, abstract: null, externalIds: { ACL: "P18-1023" } }] },
    ],
  ])("that arXiv lacks is found through %s, whatever the other does", async (_, route, json) => {
    const other = ({ pathname }) =>
      ({ "/works": { status: 403 }, [route]: { json }, "/P18-1023.pdf": `%TEXT\n# ${PAPER.title}` })[pathname];
    const env = (base) => ({
      BENCHCARD_ACL_URL: base,
      BENCHCARD_OPENALEX_URL: base,
      BENCHCARD_SEMANTIC_SCHOLAR_URL: base,
      OPENALEX_API_KEY: "hush",
    });
    const dossier = await gathered(`@misc{a, title={${PAPER.title}}}`, {}, { other, env });
    expect(paperOf(dossier)).toBe("https://aclanthology.org/P18-1023");
    expect(JSON.stringify(dossier.warnings)).not.toContain("hush");
  });

  test("that is pinned takes the resolver's place, and pins alone look for nothing else", async () => {
    const world = await standInWorld(family());
    const pinned = await world.gather({ benchmark: "tide_table", paper: "2402.00002" });
    expect([paperOf(pinned), pinned.benchmark.id, pinned.ids.length]).toEqual([link("2402.00002"), "tide-table", 4]);
    const alone = await world.gather({ paper: "2401.00001" });
    expect([alone.ids, alone.benchmark]).toEqual([
      ["paper"],
      { id: "tidetable", name: "TideTable", aliases: ["Timetables of Tides"] },
    ]);
  });

  describe("with an LLM", () => {
    const real = { title: "Almanac Reading", abstract: "On harbours.", body: "TideTable has 70 questions." };

    async function settled(script) {
      const server = await startLlmServer(script);
      onTestFinished(server.close);
      const options = { llm: createLlm(server.env) };
      return gathered(`- **Paper:** ${link("2301.00004")}`, { 2301.00004: model, 2301.00006: real }, { options });
    }

    test("is the one that the model finds, if its text names the benchmark", async () => {
      const dossier = await settled([
        { searches: [["search_arxiv", "almanac reading"]] },
        { json: { url: link("2301.00006v2") } },
      ]);
      expect([paperOf(dossier), dossier.findings]).toEqual([link("2301.00006"), []]);
    });

    test.each(["2301.00006v2", "2301.00004v2"])(
      "stays in doubt if the model's choice, %s, was never shown or fails that check",
      async (id) => {
        const dossier = await settled([{ json: { url: link(id) } }]);
        expect([paperOf(dossier), dossier.findings.length]).toEqual([link("2301.00004"), 1]);
      },
    );
  });
});
