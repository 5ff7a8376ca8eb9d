import { BenchcardError, InputError, messageOf } from "../../core/errors.js";
import type { Publication, Publisher } from "../../core/ports/publisher.js";

const TIMEOUT_MS = 10 * 60_000;

function explain(cause: unknown, { repo, branch }: Publication): BenchcardError {
  const status = (cause as { statusCode?: number }).statusCode;
  const fixes: Record<number, string> = {
    401: `the token is wrong, or ${repo} does not exist. Check HF_TOKEN and the name`,
    403: `the token may not write to ${repo}. Use one with write access, or add --pull-request`,
    404: `there is no data set repository ${repo}${branch ? ` with a branch ${branch}` : ""}. Create it on the Hub first`,
  };
  const fix = status === undefined ? undefined : fixes[status];
  if (fix) return new BenchcardError(`Nothing was published: ${fix}.`, { code: "publish_refused", cause });
  const reason = cause instanceof Error && cause.cause ? messageOf(cause.cause) : messageOf(cause);
  return new BenchcardError(`The Hub did not confirm the commit to ${repo} (${reason}). It is safe to try again.`, {
    code: "publish_failed",
    retryable: true,
    cause,
  });
}

export function hubPublisher({
  url,
  token,
  fetch,
}: {
  url: string;
  token?: string;
  fetch: typeof globalThis.fetch;
}): Publisher {
  return {
    async commit(publication, signal) {
      if (!token)
        throw new InputError("Publishing needs a Hub token with write access. Set HF_TOKEN.", { code: "bad_setting" });
      const { commit } = await import("@huggingface/hub");
      const { repo, branch, pullRequest, title, files } = publication;
      try {
        const done = await commit({
          repo: { type: "dataset", name: repo },
          branch,
          isPullRequest: pullRequest,
          title,
          operations: files.map(([path, content]) => ({
            operation: "addOrUpdate",
            path,
            content: new Blob([content]),
          })),
          accessToken: token,
          hubUrl: url,
          fetch,
          useXet: false,
          abortSignal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]),
        });
        const address = done?.pullRequestUrl ?? done?.commit.url;
        if (!address) throw new Error("its answer names no commit");
        return address;
      } catch (cause) {
        signal.throwIfAborted();
        throw explain(cause, publication);
      }
    },
  };
}
