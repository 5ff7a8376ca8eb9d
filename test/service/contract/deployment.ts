import { afterAll, beforeAll, expect } from "vitest";
import { deliver, readme, startChangingHub } from "../../support/changing-hub.js";
import { until } from "../../support/service.js";

export const SIZE = "data.size";
export const LICENCE = "ethical_and_legal_considerations.data_licensing";

/** One running service and its Hub, shared by a deployment's tests. Each test uses benchmarks of its own. */
export function deployment(start) {
  const context = {
    /** Publishes a data set, and generates its card. */
    async newCard(name, parts, job = {}) {
      const repo = `acme/${name.toLowerCase()}`;
      const first = context.hub.commit(repo, readme(name, parts));
      const done = await context.api.run({ benchmark: `hf:${repo}`, ...job });
      expect(done).toMatchObject({ status: "succeeded", card_version: 1 });
      const path = `/v1/cards/${done.card_id}`;
      const read = (query = "") => context.api.read(path + query);
      return {
        id: done.card_id,
        repo,
        path,
        first,
        read,
        items: async (status = "open") =>
          (await context.api.read(`/v1/reviews?card=${done.card_id}&status=${status}`)).items,
        edit: async (field, value, api = context.api) =>
          api.patch(path, { version: (await read()).version, field, value }),
        commit: (changed) => context.hub.commit(repo, readme(name, { ...parts, ...changed })),
        /** Commits a change, announces it, and gives the job once it has ended. */
        async change(changed) {
          const { body } = await deliver(context.api, this.commit(changed));
          return context.api.finished(body.jobs[0]);
        },
      };
    },
    idle: () => until(async () => (await context.api.read("/v1/jobs?status=queued&status=running")).items.length === 0),
  };
  beforeAll(async () => {
    context.hub = await startChangingHub();
    const quick = {
      BENCHCARD_WEBHOOK_QUIET_SECONDS: "0.2",
      BENCHCARD_RETRY_SECONDS: "0.1",
      BENCHCARD_JOB_ATTEMPTS: "3",
    };
    context.api = await start({ ...context.hub.env, ...quick, BENCHCARD_RATE_LIMIT: "100000" });
  });
  afterAll(() => Promise.all([context.api, ...(context.api.workers ?? [])].map((started) => started.kill())));
  return context;
}
