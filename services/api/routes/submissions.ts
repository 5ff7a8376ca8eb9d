import { readFile } from "node:fs/promises";
import { join } from "node:path";
import multipart from "@fastify/multipart";
import type { FastifyReply, FastifyRequest } from "fastify";
import { packageFile } from "../../../adapters/files/package-files.js";
import type { Db } from "../../../adapters/store/database.js";
import { folderTree } from "../../../adapters/trees/folder-tree.js";
import { InputError, messageOf } from "../../../core/errors.js";
import type { Person } from "../../../core/service/access.js";
import type { DocumentKind } from "../../../core/service/document.js";
import { jobSchema, type Job } from "../../../core/service/job.js";
import { DOCUMENT_MAKERS } from "../../operations/document-kinds.js";
import {
  checkRequest,
  orderForCard,
  storeFiles,
  storeGivenCard,
  submit,
  type Order,
  type Submitter,
} from "../../operations/submit.js";
import type { Service } from "../../runtime/service.js";
import type { Api } from "../api.js";
import { HttpError, parseOrRefuse } from "../problems.js";
import { pageOf } from "../schemas/common.js";
import { batchBody, idempotencyHeaders, jobBody, MAX_BATCH, MAX_UPLOAD_FILES, uploadFields } from "../schemas/jobs.js";
import type { JobBody, UploadFields } from "../schemas/jobs.js";
import { storableInput } from "../storable-input.js";
import { readForm, type Upload } from "../uploads.js";

const EXAMPLE = packageFile("examples/pantrymath");
const MAX_FIELD_BYTES = 2 ** 20;
const NAMES_IN_SUBJECT = 3;

function submitterOf({ person, headers }: FastifyRequest): Submitter {
  return { person, idempotencyKey: headers["idempotency-key"]?.toString() };
}

async function orderOf(tx: Db, body: JobBody, person: Person): Promise<Order> {
  if (body.type === "regenerate") return orderForCard(tx, body.type, body.card_id, {});
  const { benchmark, paper, hub, sources, review } = body;
  const request = (benchmark ?? paper ?? hub ?? sources) ? { benchmark, paper, hub, sources } : undefined;
  if (body.type !== "verify") return { type: "generate", subject: body.benchmark, input: { request, review } };

  const { card, card_id: id } = body;
  if ((card === undefined) === (id === undefined)) {
    throw new InputError("A verify job takes either card_id or card.", { code: "invalid_request" });
  }
  const text = typeof card === "string" ? card : JSON.stringify(card);
  return orderForCard(tx, "verify", id ?? (await storeGivenCard(tx, "the request", text, person)), { request, review });
}

function documentOptions(kind: DocumentKind, { options = "{}", title, benchmark }: UploadFields): object {
  let given: unknown;
  try {
    given = storableInput(JSON.parse(options));
  } catch (cause) {
    throw new InputError(`The field "options" is not JSON: ${messageOf(cause)}`, { code: "invalid_request", cause });
  }
  return { title, benchmark, ...parseOrRefuse(DOCUMENT_MAKERS[kind].options, given, "options") };
}

async function orderOfUpload(tx: Db, fields: UploadFields, uploads: Upload[], person: Person): Promise<Order> {
  const { type, benchmark, review } = fields;
  if (type === "verify") {
    const card = uploads.find(({ field }) => field === "card") ?? (uploads.length === 1 ? uploads[0] : undefined);
    if (!card) throw new InputError('Send the card to verify as the part named "card".', { code: "bad_upload" });
    const files = await storeFiles(
      tx,
      uploads.filter((upload) => upload !== card),
    );
    const request = benchmark || files.length > 0 ? { benchmark, files } : undefined;
    return orderForCard(tx, type, await storeGivenCard(tx, card.name, card.bytes, person), { request, review });
  }
  const names = uploads.slice(0, NAMES_IN_SUBJECT).map(({ name }) => name);
  const more = uploads.length > names.length ? ` and ${uploads.length - names.length} more` : "";
  const subject = fields.title ?? benchmark ?? `${names.join(", ")}${more}`;
  const files = await storeFiles(tx, uploads);
  const input =
    type === "generate" ? { request: { benchmark, files }, review } : { files, options: documentOptions(type, fields) };
  return { type, subject, input };
}

async function exampleOrder(tx: Db): Promise<Order> {
  const names = (await folderTree(EXAMPLE).list()) ?? [];
  const files = await Promise.all(names.map(async (name) => ({ name, bytes: await readFile(join(EXAMPLE, name)) })));
  return {
    type: "generate",
    subject: "The bundled example",
    input: { request: { files: await storeFiles(tx, files) } },
  };
}

export async function submissionRoutes(app: Api, service: Service): Promise<void> {
  const { maxUploadBytes } = service.settings;
  const config = { role: "submit" } as const;
  const accepted = { headers: idempotencyHeaders, response: { 202: jobSchema } };
  const limits = { files: MAX_UPLOAD_FILES, fields: 20, fieldSize: MAX_FIELD_BYTES, fileSize: maxUploadBytes + 1 };
  await app.register(multipart, { preservePath: true, limits });

  async function accept(
    request: FastifyRequest,
    reply: FastifyReply,
    prepare: (tx: Db) => Promise<Order>,
  ): Promise<Job> {
    const [job] = (await submit(service, submitterOf(request), prepare)) as [Job];
    reply.code(202).header("location", `/v1/jobs/${job.id}`);
    return job;
  }

  app.post(
    "/v1/jobs",
    { config, schema: { summary: "Generate, regenerate or verify a card", body: jobBody, ...accepted } },
    async (request, reply) => {
      const { body, person } = request;
      if (body.type !== "regenerate") await checkRequest(service, body);
      return accept(request, reply, (tx) => orderOf(tx, body, person));
    },
  );

  app.post(
    "/v1/jobs/batch",
    {
      config,
      schema: { summary: "Generate many cards", body: batchBody, ...accepted, response: { 202: pageOf(jobSchema) } },
    },
    async (request, reply) => {
      const { benchmarks, review } = request.body;
      if (benchmarks.length > MAX_BATCH)
        throw new HttpError(413, "too_large", `A batch holds at most ${MAX_BATCH} benchmarks. Split it.`);
      for (const benchmark of benchmarks) await checkRequest(service, { benchmark });
      const orders = benchmarks.map((benchmark): Order => ({
        type: "generate",
        subject: benchmark,
        input: { request: { benchmark }, review },
      }));
      return reply
        .code(202)
        .send({ items: await submit(service, submitterOf(request), async () => orders), next: null });
    },
  );

  app.post(
    "/v1/jobs/upload",
    {
      config,
      schema: {
        summary: `Start a job from files: a multipart form with the fields ${uploadFields.keyof().options.join(", ")}`,
        consumes: ["multipart/form-data"],
        ...accepted,
      },
    },
    async (request, reply) => {
      const form = await readForm(request, maxUploadBytes);
      const fields = parseOrRefuse(uploadFields, form.fields, "form");
      if (fields.type === "generate" || fields.type === "verify")
        await checkRequest(service, { benchmark: fields.benchmark });
      return accept(request, reply, (tx) => orderOfUpload(tx, fields, form.files, request.person));
    },
  );

  app.post(
    "/v1/jobs/example",
    { config, schema: { summary: "Generate the bundled example's card", ...accepted } },
    (request, reply) => accept(request, reply, exampleOrder),
  );
}
