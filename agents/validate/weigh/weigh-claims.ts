import type { Retriever } from "../../../core/corpus.js";
import type { Models } from "../../../core/ports/models.js";
import type { Run } from "../../../core/run.js";
import type { Atom, Judgement, Link } from "../atom.js";
import type { Lexicon } from "../lexicon.js";
import { findWitnesses } from "./find-witnesses.js";

const PREMISES = 2;

/** Judges claims that no exact check settles, by retrieval and the entailment model. */
export async function weighClaims(
  atoms: Atom[],
  tools: { lexicon: Lexicon; retriever: Retriever; models: Models },
  run: Run,
): Promise<Judgement[]> {
  const witnesses = await findWitnesses(atoms, tools, run);
  const judgements: Judgement[] = [];
  for (const [at, { text: hypothesis }] of atoms.entries()) {
    const statements = (witnesses[at] ?? []).slice(0, PREMISES).map(({ entry }) => entry.statement);
    const readings = await tools.models.entail(
      statements.map(({ text: premise }) => ({ premise, hypothesis })),
      run,
    );
    const links = statements.map(({ source, start, end }, index): Link => {
      const entails = readings?.[index]?.entails ?? 0;
      return entails > 0.5
        ? { source, start, end, relation: "entails", probability: entails, method: "nli" }
        : { source, start, end, relation: "neutral", method: "search" };
    });
    judgements.push(
      readings
        ? { links, reason: "No passage states this." }
        : { links, unverified: true, reason: "It is no quote or typed fact, and no model could read it." },
    );
  }
  return judgements;
}
