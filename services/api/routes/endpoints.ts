import { z } from "zod";
import { refusePrivateHost } from "../../../adapters/http/address-guard.js";
import {
  assertEndpoint,
  createEndpoint,
  deleteEndpoint,
  listDeliveries,
  listEndpoints,
} from "../../../adapters/store/outbox.js";
import { InputError } from "../../../core/errors.js";
import { readHostPolicy } from "../../runtime/network.js";
import type { Service } from "../../runtime/service.js";
import type { Api } from "../api.js";
import { newestFirst } from "../paging.js";
import { idParams, pageOf, pageQuery } from "../schemas/common.js";
import { deliverySchema, endpointBody, endpointSchema } from "../schemas/webhooks.js";

export function endpointRoutes(app: Api, { db, environment }: Service): void {
  const config = { role: "admin" } as const;
  const policy = readHostPolicy(environment);

  app.post(
    "/v1/endpoints",
    {
      config,
      schema: {
        summary: "Add a receiver of outgoing webhooks. Its secret is given this once",
        body: endpointBody,
        response: { 201: endpointSchema.extend({ secret: z.string() }) },
      },
    },
    async ({ body }, reply) => {
      const url = new URL(body.url);
      if (url.username || url.password) {
        throw new InputError("Leave the user and password out of the URL: deliveries are signed.", {
          code: "invalid_request",
        });
      }
      if (!policy.trusts(url)) await refusePrivateHost(url);
      return reply.code(201).send(await createEndpoint(db, url.href, body.events));
    },
  );

  app.get(
    "/v1/endpoints",
    { config, schema: { summary: "List the receivers", response: { 200: pageOf(endpointSchema) } } },
    async () => ({ items: await listEndpoints(db), next: null }),
  );

  app.delete(
    "/v1/endpoints/:id",
    { config, schema: { summary: "Remove a receiver", params: idParams } },
    async ({ params }, reply) => {
      await deleteEndpoint(db, params.id);
      return reply.code(204).send();
    },
  );

  app.get(
    "/v1/endpoints/:id/deliveries",
    {
      config,
      schema: {
        summary: "List a receiver's deliveries",
        params: idParams,
        querystring: pageQuery,
        response: { 200: pageOf(deliverySchema) },
      },
    },
    async ({ params: { id }, query }) => {
      await assertEndpoint(db, id);
      return newestFirst(query, (limit, before) => listDeliveries(db, id, limit, before));
    },
  );
}
