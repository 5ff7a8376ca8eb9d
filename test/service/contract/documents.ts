import { expect, test } from "vitest";
import { documentViewSchema } from "../../../services/api/schemas/documents.js";
import { form } from "../../support/service.js";

const SCORES = "model,acme_charted,other\nAlpha,0.9,0.2\nBeta,0.5,0.7\n";

export function documentContract(context) {
  const upload = (fields, files) => context.api.run(form(fields, files), "/v1/jobs/upload");

  test("uploaded scores become a leaderboard that is linked to its benchmark's card", async () => {
    const { api } = context;
    const card = await context.newCard("Charted");
    const fields = {
      type: "leaderboard",
      title: "Spring",
      options: JSON.stringify({ weights: { acme_charted: 9, other: 1 } }),
    };
    const job = await upload(fields, [["scores.csv", SCORES]]);
    const path = `/v1/documents/${job.document_id}`;
    const view = documentViewSchema.parse(await api.read(path));
    expect(view).toMatchObject({
      title: "Spring",
      models: ["Alpha", "Beta"],
      content: { given_weights: { acme_charted: 9 } },
    });
    expect(view.benchmarks).toEqual([
      { name: "acme_charted", card_id: card.id },
      { name: "other", card_id: null },
    ]);
    expect((await api.read(`/v1/documents?card=${card.id}&model=Beta`)).items.map(({ id }) => id)).toEqual([view.id]);
    expect(await api.read(`${path}/export?format=csv`)).toMatch(/Alpha[^]*Beta/);
    expect(await api.read(`${path}/export?format=pdf`)).toMatch(/^%PDF/);
    expect((await api.read(`${path}/export?format=docx`)).detail).toContain("markdown");
  });

  test("uploaded trials become a run card; bad options are refused at once, and a bad file by name", async () => {
    const trials = [
      "model,item,score",
      ...Array.from({ length: 40 }, (_, at) => `Alpha,q${at},${at % 4 ? 1 : 0}`),
    ].join("\n");
    const job = await upload({ type: "run-card", benchmark: "Quiz" }, [["trials.csv", trials]]);
    expect((await context.api.read(`/v1/documents/${job.document_id}`)).content.runs).toMatchObject([
      { benchmark: "Quiz", accuracy: 0.75 },
    ]);

    for (const options of ["{", '{"target": 7}', '{"tarrget": 0.5}']) {
      const refused = await context.api.post(
        "/v1/jobs/upload",
        form({ type: "run-card", options }, [["trials.csv", trials]]),
      );
      expect(refused.body).toMatchObject({ status: 400, detail: expect.stringContaining("options") });
    }
    const failed = await upload({ type: "run-card" }, [["notes.json", "[1"]]);
    expect(failed).toMatchObject({
      status: "failed",
      attempts: 1,
      error: { message: expect.stringContaining("notes.json") },
    });
  });
}
