import { navigate } from "wouter/use-browser-location";
import type { ReviewMode } from "../../../core/service/card-summary.js";
import type { Job } from "../../../core/service/job.js";
import type { Page } from "../../api/schemas/common.js";
import { send } from "../api/client.js";
import { withQuery } from "../state/url.js";
import { uploadForm } from "../ui/uploads.js";
import type { Uploads } from "../ui/uploads.js";
import { openJob } from "./job-links.js";

export interface CardRequest {
  benchmarks: string[];
  uploads: Uploads;
  paper: string;
  hub: string;
  review: ReviewMode | "";
}

/** Starts the job or the batch, and goes to the page where it can be watched. */
export async function submitCards({ benchmarks, uploads, paper, hub, review: mode }: CardRequest): Promise<void> {
  const review = mode || undefined;
  const [benchmark] = benchmarks;
  if (uploads.size > 0) {
    if (benchmarks.length > 1) throw new Error("The files make one card. Name one benchmark with them, or none.");
    return openJob(await send("POST", "/v1/jobs/upload", uploadForm({ type: "generate", benchmark, review }, uploads)));
  }
  if (benchmarks.length === 0) throw new Error("Name a benchmark, or add its files.");
  if (benchmarks.length === 1) {
    const pins = { paper: paper.trim() || undefined, hub: hub.trim() || undefined };
    return openJob(await send("POST", "/v1/jobs", { benchmark, ...pins, review }));
  }
  const { items } = await send<Page<Job>>("POST", "/v1/jobs/batch", { benchmarks, review });
  navigate(withQuery("/jobs", { batch: items.find(({ batch_id }) => batch_id)?.batch_id }));
}
