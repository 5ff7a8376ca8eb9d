import { getCard, getVersion, listVersions } from "../../../adapters/store/cards.js";
import { typstTypesetter } from "../../../adapters/typst/typst-typesetter.js";
import type { Report } from "../../../core/report.js";
import { diffAcross } from "../../../core/service/diff.js";
import { diffSchema, versionSchema } from "../../../core/service/version.js";
import { jsonFile } from "../../../render/card/card-files.js";
import { renderCardHtml } from "../../../render/card/card-html.js";
import { renderCardMarkdown } from "../../../render/card/card-markdown.js";
import { CARD_FORMATS, exportCard, type CardExportFormat } from "../../../workflows/export.js";
import { approve } from "../../operations/approve.js";
import { loadVersion } from "../../operations/card-state.js";
import { editField } from "../../operations/rule-on-card.js";
import type { Service } from "../../runtime/service.js";
import type { Api } from "../api.js";
import { sendFile } from "../download.js";
import { pageAt, sliceOf } from "../paging.js";
import { cardViewSchema, diffQuery, editBody, exportQuery, versionBody, versionQuery } from "../schemas/cards.js";
import type { ExportFormat } from "../schemas/cards.js";
import { idParams, pageOf, pageQuery } from "../schemas/common.js";
import { viewCard } from "../views.js";

interface Export {
  ending: string;
  render(report: Report): string | Promise<string | Uint8Array>;
}

const shared = (format: CardExportFormat): Export => ({
  ending: CARD_FORMATS[format].ending,
  render: (report) => exportCard(report, { format, typesetter: typstTypesetter }),
});

const EXPORTS: Record<ExportFormat, Export> = {
  json: { ending: ".json", render: ({ card }) => jsonFile(card) },
  markdown: { ending: ".md", render: (report) => renderCardMarkdown(report) },
  html: { ending: ".html", render: (report) => renderCardHtml(report) },
  pdf: shared("pdf"),
  croissant: shared("croissant"),
};

export function cardRoutes(app: Api, service: Service): void {
  const { db } = service;
  const [read, review] = [{ role: "read" }, { role: "review" }] as const;
  const params = idParams;
  const response = { 200: cardViewSchema };

  app.get(
    "/v1/cards/:id",
    { config: read, schema: { summary: "Get a card's report", params, querystring: versionQuery, response } },
    ({ params: { id }, query }) => viewCard(db, id, query.version),
  );

  app.patch(
    "/v1/cards/:id",
    { config: review, schema: { summary: "Edit a field", params, body: editBody, response } },
    async ({ params: { id }, body, person }) => {
      await editField(service, id, { ...body, person }, body.field, body.value);
      return viewCard(db, id, body.version + 1);
    },
  );

  app.post(
    "/v1/cards/:id/approval",
    {
      config: review,
      schema: { summary: "Approve and publish the newest version", params, body: versionBody, response },
    },
    async ({ params: { id }, body, person }) => {
      await approve(db, id, { ...body, person });
      return viewCard(db, id, body.version);
    },
  );

  app.get(
    "/v1/cards/:id/versions",
    {
      config: read,
      schema: {
        summary: "List versions, oldest first",
        params,
        querystring: pageQuery,
        response: { 200: pageOf(versionSchema) },
      },
    },
    async ({ params: { id }, query }) => {
      const { version: total } = await getCard(db, id);
      return pageAt(await listVersions(db, id, sliceOf(query)), sliceOf(query), total);
    },
  );

  app.get(
    "/v1/cards/:id/diff",
    {
      config: read,
      schema: { summary: "Compare two versions", params, querystring: diffQuery, response: { 200: diffSchema } },
    },
    async ({ params: { id }, query }) => {
      const after = await loadVersion(db, id, query.to);
      const before = await getVersion(db, id, query.from ?? Math.max(1, after.version - 1));
      const span = { offset: Math.min(before.version, after.version), limit: Math.abs(after.version - before.version) };
      return diffAcross(
        before.report,
        after.report,
        (await listVersions(db, id, span)).map(({ diff }) => diff),
      );
    },
  );

  app.get(
    "/v1/cards/:id/export",
    { config: read, schema: { summary: "Download a card", params, querystring: exportQuery } },
    async ({ params: { id }, query }, reply) => {
      const { report, version } = await loadVersion(db, id, query.version);
      const { ending, render } = EXPORTS[query.format];
      return sendFile(reply, `${id}-v${version}${ending}`, await render(report));
    },
  );
}
