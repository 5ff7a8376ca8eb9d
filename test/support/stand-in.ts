import { createServer } from "node:http";
import { onTestFinished } from "vitest";

/**
 * A loopback server for one test. `answer(url, request)` gives a string, an object to send as `{ json }`, or
 * `{ status, headers, body }`; nothing means 404, and `{ hang: true }` no answer at all.
 */
export async function standIn(answer) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const url = new URL(request.url, "http://127.0.0.1");
    requests.push({ path: url.pathname, query: url.searchParams, target: request.url, headers: request.headers });
    const given = (await answer(url, request)) ?? { status: 404 };
    const { status = 200, headers, json, body, hang } = typeof given === "string" ? { body: given } : given;
    if (!hang) response.writeHead(status, headers).end(json === undefined ? body : JSON.stringify(json));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  return { url: `http://127.0.0.1:${server.address().port}`, requests, close };
}
