import type { Db } from "../../adapters/store/database.js";
import { countItems, type StoredItem } from "../../adapters/store/review-items.js";
import type { ReviewItem } from "../../core/service/review-item.js";
import { loadVersion } from "../operations/card-state.js";
import type { CardView } from "./schemas/cards.js";

export async function viewCard(db: Db, id: string, wanted?: number | "published"): Promise<CardView> {
  const { card, report, version } = await loadVersion(db, id, wanted);
  const { recipe, ...summary } = card;
  const { total, ...review } = await countItems(db, { card: id });
  return { ...report, edits: report.edits ?? [], version, summary, review };
}

export const viewItem = ({ finding, ...item }: StoredItem): ReviewItem => item;
