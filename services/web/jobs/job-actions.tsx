import { Ban, RotateCcw } from "lucide-react";
import type { ReactNode } from "react";
import { isFinished } from "../../../core/service/job.js";
import type { Job } from "../../../core/service/job.js";
import { useAction } from "../api/action.js";
import { send } from "../api/client.js";
import { useMay } from "../shell/me.js";
import { path } from "../state/url.js";
import { Button } from "../ui/button.js";
import { openJob } from "./job-links.js";

export function JobActions({ job: { id, status }, inList }: { job: Job; inList?: boolean }): ReactNode {
  const cancel = useAction(() => send("POST", path`/v1/jobs/${id}/cancel`));
  const retry = useAction(async () => {
    const again = await send<Job>("POST", path`/v1/jobs/${id}/retry`);
    if (!inList && again.id !== id) openJob(again);
  });
  if (!useMay("submit") || status === "succeeded") return null;
  return isFinished(status) ? (
    <Button look={inList ? "quiet" : "primary"} icon={RotateCcw} busy={retry.isPending} onClick={() => retry.mutate()}>
      Retry
    </Button>
  ) : (
    <Button look={inList ? "quiet" : "plain"} icon={Ban} busy={cancel.isPending} onClick={() => cancel.mutate()}>
      Cancel
    </Button>
  );
}
