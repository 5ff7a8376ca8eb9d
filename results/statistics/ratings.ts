import { mean } from "./describe.js";

/** `score` is the first player's: 1, 0, or 0.5 for a draw. */
export type Match = readonly [first: string, second: string, score: number];

const START = 1200;
const K = 32;

/** Elo as the matches come, which depends on their order. */
export function sequentialElo(matches: readonly Match[]): Map<string, number> {
  const ratings = new Map<string, number>();
  for (const [first, second, score] of matches) {
    const [a, b] = [ratings.get(first) ?? START, ratings.get(second) ?? START];
    const gain = K * (score - 1 / (1 + 10 ** ((b - a) / 400)));
    ratings.set(first, a + gain).set(second, b - gain);
  }
  return ratings;
}

/** Whether a chain of wins leads from every player to every other, without which some rating is infinite. */
function isConnected(players: string[], beats: (a: string, b: string) => boolean): boolean {
  return [beats, (a: string, b: string) => beats(b, a)].every((leads) => {
    const reached = new Set(players.slice(0, 1));
    for (const player of reached) for (const other of players) if (leads(player, other)) reached.add(other);
    return reached.size === players.length;
  });
}

/** Bradley-Terry ratings on Elo's scale, with `prior` wins added each way to every pair. Null if one is infinite. */
export function bradleyTerry(players: string[], matches: Iterable<Match>, prior = 0): Map<string, number> | null {
  const won = new Map(players.map((player) => [player, new Map<string, number>()]));
  const wins = (a: string, b: string): number => (a === b ? 0 : (won.get(a)?.get(b) ?? prior));
  for (const [first, second, score] of matches) {
    won.get(first)?.set(second, wins(first, second) + score);
    won.get(second)?.set(first, wins(second, first) + 1 - score);
  }
  if (!isConnected(players, (a, b) => wins(a, b) > 0)) return null;

  const table = players.map((a) => players.map((b) => wins(a, b)));
  let strengths = players.map(() => 1);
  for (let round = 0, moved = Infinity; round < 20_000 && moved > 1e-11; round++) {
    const next = table.map((row, a) => {
      const expected = row.reduce(
        (total, count, b) => total + (count + (table[b]?.[a] ?? 0)) / ((strengths[a] ?? 1) + (strengths[b] ?? 1)),
        0,
      );
      return row.reduce((total, count) => total + count, 0) / expected;
    });
    const scale = Math.exp(mean(next.map(Math.log)));
    moved = Math.max(...next.map((strength, index) => Math.abs(Math.log(strength / scale / (strengths[index] ?? 1)))));
    strengths = next.map((strength) => strength / scale);
  }
  return new Map(players.map((player, index) => [player, START + 400 * Math.log10(strengths[index] ?? 1)]));
}
