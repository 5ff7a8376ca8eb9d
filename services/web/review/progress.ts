import type { ReviewProgress } from "../../api/schemas/reviews.js";
import { useApi } from "../api/queries.js";

export function useReviewProgress(): ReviewProgress | undefined {
  return useApi<ReviewProgress>("/v1/reviews/progress", { refetchInterval: 30_000 }).data;
}
