import swagger from "@fastify/swagger";
import swaggerUi from "@fastify/swagger-ui";
import { jsonSchemaTransform } from "fastify-type-provider-zod";
import { packageVersion } from "../../adapters/files/package-files.js";
import type { Api } from "./api.js";
import { problemSchema } from "./schemas/common.js";

const version = packageVersion();

/** Swagger UI sets styles from its script, but loads nothing from elsewhere. */
const DOCS_POLICY =
  "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'";

const PROBLEM = { description: "A problem", content: { "application/problem+json": { schema: problemSchema } } };

/** Describes the routes that are registered after it, from their schemas and roles. */
export async function describeApi(app: Api): Promise<void> {
  await app.register(swagger, {
    openapi: {
      openapi: "3.1.0",
      info: { title: "benchcard", version, description: "Benchmark cards whose every statement is checked." },
      components: { securitySchemes: { key: { type: "http", scheme: "bearer" } } },
    },
    transform: (input) => {
      const { schema, route } = input;
      const role = route.config?.role;
      const access = role && role !== "signed" ? { security: [{ key: [] }], description: `Role: ${role}.` } : {};
      const tags = [/^\/v1\/(\w+)/.exec(route.url)?.[1] ?? "operation"];
      const response = { ...(schema?.response as object | undefined), default: PROBLEM };
      return jsonSchemaTransform({ ...input, schema: { tags, ...access, ...schema, response } });
    },
  });
  await app.register(swaggerUi, { routePrefix: "/docs", staticCSP: DOCS_POLICY, theme: { title: "benchcard API" } });
  app.get("/openapi.json", { schema: { hide: true } }, () => app.swagger());
}
