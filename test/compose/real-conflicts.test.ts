import { afterAll, beforeAll, expect, test } from "vitest";
import { NO_MODELS } from "../support/models.js";
import { describeWith, SHARED, startMirror } from "../support/needs.js";
import { cardOf } from "./cards.js";

describeWith(SHARED, "real sources that disagree", () => {
  let mirror;
  beforeAll(async () => void (mirror = await startMirror()));
  afterAll(() => mirror?.close());

  test.each([
    ["lm-eval:commonsense_qa", "12,247", "12,102"],
    ["hellaswag", "70,000", "59,950"],
    ["mmlu", "14,079", "14,042"],
  ])("%s gives both %s and %s", async (benchmark, stated, listed) => {
    const { field, conflicts } = await cardOf(benchmark, { ...NO_MODELS, ...mirror.env });
    const both = new RegExp(`paper gives .*${stated}.*Hub \\w+ ${listed}`);
    expect(field("size")).toMatch(both);
    expect(conflicts).toMatchObject([
      { message: expect.stringMatching(both), evidence: [{ source: "paper" }, { source: "hub" }] },
    ]);
  });

  test.each([
    ["lm-eval:arc_easy", "ARC (easy)", "5,197"],
    ["cards.ai2_arc.arc_challenge", "ARC (challenge)", "2,590"],
  ])("%s is named as a subset, and its family's size is no conflict", async (benchmark, name, own) => {
    const { field, conflicts, report } = await cardOf(benchmark, { ...NO_MODELS, ...mirror.env });
    expect([field("name"), conflicts]).toEqual([name, []]);
    expect(field("size")).toMatch(new RegExp(`^The Hub lists ${own} .* 7,787 questions for the whole dataset\\.`));
    expect(report.claims.filter(({ field, verdict }) => field === "data.size" && verdict !== "supported")).toEqual([]);
  });
});
