import type { ReactNode } from "react";
import { Link } from "wouter";
import type { DocumentView } from "../../api/schemas/documents.js";
import { useApi } from "../api/queries.js";
import { path, withQuery } from "../state/url.js";
import { ExportMenu } from "../ui/export-menu.js";
import { PageHeader } from "../ui/page.js";
import { Loaded } from "../ui/states.js";
import { Time } from "../ui/time.js";
import { DOCUMENT_NAMES } from "./kinds.js";

function DocumentHeader({ id, kind, title, formats, benchmarks, created_by, created_at }: DocumentView): ReactNode {
  const cards = new Map(benchmarks.flatMap(({ name, card_id }) => (card_id === null ? [] : [[card_id, name]])));
  const exports = (
    <ExportMenu formats={formats} url={(format) => withQuery(path`/v1/documents/${id}/export`, { format })} />
  );
  return (
    <PageHeader title={title} back={["Results", "/results"]} actions={exports}>
      <div className="row small">
        <span>
          {DOCUMENT_NAMES[kind]}, added {created_by && `by ${created_by} `}
          <Time at={created_at} />
        </span>
        {[...cards].map(([card, name]) => (
          <Link key={card} href={path`/cards/${card}`}>
            Card of {name}
          </Link>
        ))}
      </div>
    </PageHeader>
  );
}

export function DocumentPage({ id }: { id: string }): ReactNode {
  const document = useApi<DocumentView>(path`/v1/documents/${id}`);
  return (
    <div className="page stack loose">
      <Loaded query={document}>{(view) => <DocumentHeader {...view} />}</Loaded>
    </div>
  );
}
