import { getDocument, listDocuments, listRatings, saveRating } from "../../../adapters/store/documents.js";
import { documentSummarySchema } from "../../../core/service/document.js";
import type { Service } from "../../runtime/service.js";
import type { Api } from "../api.js";
import { newestFirst } from "../paging.js";
import { idParams, pageOf } from "../schemas/common.js";
import { documentListQuery, documentViewSchema, ratingBody, ratingSchema } from "../schemas/documents.js";

export function documentRoutes(app: Api, { db }: Service): void {
  const [read, review] = [{ role: "read" }, { role: "review" }] as const;
  const params = idParams;

  app.get(
    "/v1/documents",
    {
      config: read,
      schema: {
        summary: "List run cards, leaderboards and report cards",
        querystring: documentListQuery,
        response: { 200: pageOf(documentSummarySchema) },
      },
    },
    ({ query }) => newestFirst(query, (limit, before) => listDocuments(db, query, limit, before)),
  );

  app.get(
    "/v1/documents/:id",
    { config: read, schema: { summary: "Get a document", params, response: { 200: documentViewSchema } } },
    async ({ params: { id } }) => ({ ...(await getDocument(db, id)), formats: [] }),
  );

  app.get(
    "/v1/documents/:id/ratings",
    {
      config: read,
      schema: { summary: "List people's ratings of a report card", params, response: { 200: pageOf(ratingSchema) } },
    },
    async ({ params: { id } }) => ({ items: await listRatings(db, (await getDocument(db, id)).id), next: null }),
  );

  app.put(
    "/v1/documents/:id/ratings",
    {
      config: review,
      schema: { summary: "Rate a report card", params, body: ratingBody, response: { 200: ratingSchema } },
    },
    async ({ params: { id }, body, person }) => {
      await getDocument(db, id);
      return saveRating(db, { ...body, document_id: id, rater: person.name });
    },
  );
}
