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

/** Bit `i` of an index into `table` is the value of `variables[i]`. */
interface Factor {
  variables: string[];
  table: number[];
}

/** A table over more variables than this would take too long to fill. */
const MAX_WIDTH = 16;

/** The graph is too densely connected for exact inference. */
export class GraphTooDense extends RangeError {}

function pairFactor({ source, target, type, probability: p }: Relation, family: TableFamily, toAtom: boolean): Factor {
  const variables = [target, source];
  if (type === "equivalence") return { variables, table: [p, 1 - p, 1 - p, p] };
  const guess = toAtom ? 0.5 : 0.9;
  const ifFalse = family === "paper" ? [p, p] : [1 - guess, guess];
  return { variables, table: [...ifFalse, ...(type === "entailment" ? [1 - p, p] : [p, 1 - p])] };
}

function multiply(factors: Factor[], variables: string[]): number[] {
  if (variables.length > MAX_WIDTH) throw new GraphTooDense(`A factor would span ${variables.length} variables.`);
  const product = new Array<number>(2 ** variables.length).fill(1);
  return factors.reduce((values, factor) => {
    const bits = factor.variables.map((id) => variables.indexOf(id));
    const entry = (row: number): number => bits.reduce((index, bit, at) => index | (((row >> bit) & 1) << at), 0);
    return values.map((value, row) => value * (factor.table[entry(row)] ?? 0));
  }, product);
}

const scopeOf = (factors: Factor[]): string[] => [...new Set(factors.flatMap(({ variables }) => variables))];

/** Sums out the variables in `order`, and gives the table that is left over `kept`. */
function eliminate(factors: Factor[], order: string[], kept: string): { weights: number[]; logScale: number } {
  let left = factors;
  let logScale = 0;
  for (const id of order.filter((other) => other !== kept)) {
    const joined = left.filter(({ variables }) => variables.includes(id));
    const variables = scopeOf(joined).filter((other) => other !== id);
    const product = multiply(joined, [id, ...variables]);
    const sums = Array.from(
      { length: product.length / 2 },
      (_, row) => (product[2 * row] ?? 0) + (product[2 * row + 1] ?? 0),
    );
    // Rescaling keeps a long chain of products from vanishing.
    const scale = sums.reduce((a, b) => Math.max(a, b));
    logScale += Math.log(scale);
    left = [...left.filter((factor) => !joined.includes(factor)), { variables, table: sums.map((sum) => sum / scale) }];
  }
  return { weights: multiply(left, [kept]), logScale };
}

function neighboursOf(factors: Factor[]): Map<string, Set<string>> {
  const neighbours = new Map(scopeOf(factors).map((id) => [id, new Set<string>()]));
  for (const { variables } of factors) link(neighbours, variables);
  return neighbours;
}

function link(neighbours: Map<string, Set<string>>, clique: string[]): void {
  for (const id of clique) for (const other of clique) if (other !== id) neighbours.get(id)?.add(other);
}

/** Fewest neighbours first, which keeps the tables small. */
function eliminationOrder(factors: Factor[]): string[] {
  const neighbours = neighboursOf(factors);
  const order: string[] = [];
  while (neighbours.size > 0) {
    const [id, around] = [...neighbours].reduce((best, entry) => (entry[1].size < best[1].size ? entry : best));
    order.push(id);
    neighbours.delete(id);
    for (const other of around) neighbours.get(other)?.delete(id);
    link(neighbours, [...around]);
  }
  return order;
}

function connectedParts(factors: Factor[]): Factor[][] {
  const neighbours = neighboursOf(factors);
  const partOf = new Map<string | undefined, Factor[]>();
  for (const start of neighbours.keys()) {
    if (partOf.has(start)) continue;
    const part: Factor[] = [];
    const members = new Set([start]);
    for (const id of members) neighbours.get(id)?.forEach((other) => members.add(other));
    for (const id of members) partOf.set(id, part);
  }
  for (const factor of factors) partOf.get(factor.variables[0])?.push(factor);
  return [...new Set(partOf.values())];
}

/** The exact probability that each variable is true, and the log of the normaliser, by variable elimination. */
export function solveGraph(graph: FactorGraph, family: TableFamily): { marginals: Map<string, number>; logZ: number } {
  const atoms = new Set(graph.atoms.map(({ id }) => id));
  const factors = [
    ...[...graph.atoms, ...graph.contexts].map(({ id, prior }) => ({ variables: [id], table: [1 - prior, prior] })),
    ...graph.relations
      .filter(({ type }) => type !== "neutral")
      .map((relation) => pairFactor(relation, family, atoms.has(relation.target))),
  ];
  const marginals = new Map<string, number>();
  let logZ = 0;
  for (const part of connectedParts(factors)) {
    const order = eliminationOrder(part);
    for (const id of order) {
      const { weights, logScale } = eliminate(part, order, id);
      const [ifFalse = 0, ifTrue = 0] = weights;
      marginals.set(id, ifTrue / (ifFalse + ifTrue));
      if (id === order[0]) logZ += logScale + Math.log(ifFalse + ifTrue);
    }
  }
  return { marginals, logZ };
}
