import { extname } from "node:path";
import type { FastifyReply } from "fastify";

const TYPES: Record<string, string> = {
  ".json": "application/json; charset=utf-8",
  ".md": "text/markdown; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".csv": "text/csv; charset=utf-8",
  ".pdf": "application/pdf",
};

/** An exported page styles itself, and may do nothing else. */
const EXPORT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox allow-popups";

export function sendFile(reply: FastifyReply, name: string, content: string | Uint8Array): FastifyReply {
  return reply
    .type(TYPES[extname(name)] ?? "text/plain; charset=utf-8")
    .header("content-disposition", `attachment; filename="${name.replace(/[^\w.-]/g, "_")}"`)
    .header("content-security-policy", EXPORT_POLICY)
    .send(Buffer.from(content));
}
