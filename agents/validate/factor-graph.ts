import { solve, type Factor, type Solution } from "./exact-inference.js";

/** A claim (`atom`) or a passage (`context`), each either true or false. */
export interface Variable {
  id: string;
  prior: number;
}

export interface Relation {
  source: string;
  target: string;
  type: "entailment" | "contradiction" | "equivalence" | "neutral";
  probability: number;
}

export interface FactorGraph {
  atoms: Variable[];
  contexts: Variable[];
  relations: Relation[];
}

/** FactReasoner's two sets of tables: those of its paper, and those in which a false premise says nothing. */
export type TableFamily = "paper" | "prior";

function pairFactor({ source, target, type, probability: p }: Relation, family: TableFamily, toAtom: boolean): Factor {
  const variables = [target, source];
  if (type === "equivalence") return { variables, table: [p, 1 - p, 1 - p, p] };
  const guess = toAtom ? 0.5 : 0.9;
  const ifFalse = family === "paper" ? [p, p] : [1 - guess, guess];
  return { variables, table: [...ifFalse, ...(type === "entailment" ? [1 - p, p] : [p, 1 - p])] };
}

/** The exact probability that each variable is true, and the log of the normaliser. */
export function solveGraph(graph: FactorGraph, family: TableFamily): Solution {
  const atoms = new Set(graph.atoms.map(({ id }) => id));
  return solve([
    ...[...graph.atoms, ...graph.contexts].map(({ id, prior }) => ({ variables: [id], table: [1 - prior, prior] })),
    ...graph.relations
      .filter(({ type }) => type !== "neutral")
      .map((relation) => pairFactor(relation, family, atoms.has(relation.target))),
  ]);
}
