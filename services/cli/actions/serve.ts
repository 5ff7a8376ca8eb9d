import { isIPv6, type AddressInfo } from "node:net";
import { isLoopback } from "../../../adapters/http/address-guard.js";
import { keysAreOn } from "../../../adapters/store/keys.js";
import { InputError, messageOf } from "../../../core/errors.js";
import type { Api } from "../../api/api.js";
import { buildApp } from "../../api/app.js";
import { openService, type Service } from "../../runtime/service.js";
import { loadEnvironment } from "../../runtime/settings.js";
import { startWorkerThread } from "../../worker/worker-thread.js";
import type { ServeOptions } from "../commands/serve.js";
import { EXIT, print } from "../terminal.js";
import { untilStopped } from "../until-stopped.js";

/** Requests that are under way when the server stops get this long to finish. */
const DRAIN_MS = 5000;

async function listen(service: Service, { host, port }: ServeOptions): Promise<Api> {
  if (!isLoopback(host) && !(await keysAreOn(service.db))) {
    const message = `Listening on ${host} would let in anyone who can reach it. Make a key first: benchcard keys create <name> --role admin`;
    throw new InputError(message, { code: "keys_needed" });
  }
  const app = await buildApp(service);
  await app.ready();
  await app.listen({ host, port, listenTextResolver: () => "listening" }).catch((cause: NodeJS.ErrnoException) => {
    const problem = cause.code === "EADDRINUSE" ? "the port is in use" : messageOf(cause);
    throw new InputError(`Cannot listen on ${host}:${port}: ${problem}. Choose another --port or --host.`, {
      code: "cannot_listen",
      cause,
    });
  });
  return app;
}

export async function serve(options: ServeOptions): Promise<void> {
  const stopped = untilStopped();
  const service = await openService(loadEnvironment(), "api");
  try {
    const { databaseUrl, redisUrl } = service.settings;
    const app = await listen(service, options);
    const worker = (options.worker ?? !(databaseUrl && redisUrl)) ? startWorkerThread(service) : undefined;
    const host = isIPv6(options.host) ? `[${options.host}]` : options.host;
    print(`benchcard is listening on http://${host}:${(app.server.address() as AddressInfo).port}`);

    await stopped;
    service.log.info("stopping");
    setTimeout(() => app.server.closeAllConnections(), DRAIN_MS).unref();
    await Promise.all([app.close(), worker?.stop()]);
  } finally {
    await service.close();
  }
  process.exit(EXIT.done);
}
