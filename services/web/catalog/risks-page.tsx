import { Check, Grid3x3 } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { CardSummary } from "../../../core/service/card-summary.js";
import { counted, formatCount } from "../../../core/text/phrases.js";
import type { CardList, Facets } from "../../api/schemas/cards.js";
import { useApi } from "../api/queries.js";
import { path, useQueryParams, withQuery } from "../state/url.js";
import { PageHeader } from "../ui/page.js";
import { Empty, Loaded } from "../ui/states.js";
import { Table } from "../ui/table.js";

function Grid({ cards, risks, ids }: { cards: CardSummary[]; risks: Facets["risk"]; ids: string[] }): ReactNode {
  const isCovered = (risk: string): boolean => cards.some((card) => card.risks.includes(risk));
  const covered = risks.filter(({ value }) => isCovered(value));
  const uncovered = risks.filter(({ value }) => !isCovered(value));
  const tagged = (risk: string, cardCount: number): ReactNode => (
    <Link href={withQuery("/", { risk, pick: ids })}>{counted(cardCount, "card")}</Link>
  );
  if (risks.length === 0) {
    return (
      <Empty icon={Grid3x3} title="No card names a risk">
        Risks are suggested when a card is made, from what its sources say it is for.
      </Empty>
    );
  }
  return (
    <>
      <h2>
        Covered: {formatCount(covered.length)} of {counted(risks.length, "risk")}
      </h2>
      <Table label="Risks against benchmarks" look="grid" minWidth={170 + 90 * cards.length}>
        <thead>
          <tr>
            <th scope="col">Risk</th>
            {cards.map(({ id, name }) => (
              <th key={id} scope="col">
                <Link href={path`/cards/${id}`}>{name}</Link>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {covered.map(({ value }) => (
            <tr key={value}>
              <th scope="row">{value}</th>
              {cards.map((card) =>
                card.risks.includes(value) ? (
                  <td key={card.id} className="good filled">
                    <Check role="img" aria-label="Covered" />
                  </td>
                ) : (
                  <td key={card.id}>
                    <span className="offscreen">Not covered</span>
                  </td>
                ),
              )}
            </tr>
          ))}
        </tbody>
      </Table>
      <section className="stack tight">
        <h2>Left uncovered: {counted(uncovered.length, "risk")}</h2>
        <p className="muted">
          {uncovered.length > 0
            ? "Other cards in the catalog name these. Follow a link to add one of them to your set."
            : "Your set names every risk that any card in the catalog names."}
        </p>
        <ul className="uncovered">
          {uncovered.map(({ value, count: cardCount }) => (
            <li key={value} className="spread">
              <span>{value}</span>
              {tagged(value, cardCount)}
            </li>
          ))}
        </ul>
      </section>
    </>
  );
}

export function RisksPage(): ReactNode {
  const ids = useQueryParams().getAll("id");
  const cards = useApi<CardList>(withQuery("/v1/cards", { id: ids, sort: "name", limit: 200 }), {
    enabled: ids.length > 0,
  });
  const facets = useApi<Facets>("/v1/facets");
  return (
    <div className="page stack">
      <PageHeader title="Risk coverage" back={["Catalog", withQuery("/", { pick: ids })]}>
        A card’s risks are suggestions. A tick says that the benchmark concerns a risk, not that it measures it well.
      </PageHeader>
      {ids.length === 0 ? (
        <Empty icon={Grid3x3} title="Choose some benchmarks">
          Tick them in the catalog, then press Risk coverage.
        </Empty>
      ) : (
        <Loaded query={cards}>
          {({ items }) => <Loaded query={facets}>{({ risk }) => <Grid cards={items} risks={risk} ids={ids} />}</Loaded>}
        </Loaded>
      )}
    </div>
  );
}
