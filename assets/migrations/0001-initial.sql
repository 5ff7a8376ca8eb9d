-- Reports are `json`, not `jsonb`, which would reorder a card's fields.

create table blobs (
  sha256 text primary key,
  content bytea not null
);

create table jobs (
  id text primary key,
  seq serial unique,
  type text not null,
  subject text not null,
  input json not null,
  status text not null default 'queued',
  trigger text not null,
  priority integer not null,
  submitted_by text,
  batch_id text,
  idempotency_key text,
  request_hash text,
  merge_key text,
  turn integer not null default 0,
  attempts integer not null default 0,
  held_card text,
  card_id text,
  card_version integer,
  changed boolean,
  document_id text,
  steps json not null default '[]',
  progress json,
  warnings json not null default '[]',
  error json,
  created_at timestamptz not null default now(),
  run_at timestamptz not null default now(),
  started_at timestamptz,
  heartbeat_at timestamptz,
  finished_at timestamptz
);
create unique index jobs_idempotency on jobs (submitted_by, idempotency_key);
-- Requests for the same work merge into one job for as long as that job has not started.
create unique index jobs_merge on jobs (merge_key);
create unique index jobs_one_per_card on jobs (held_card) where status = 'running';
create index jobs_status on jobs (status, seq);
create index jobs_card on jobs (card_id);
create index jobs_batch on jobs (batch_id);

create table checkpoints (
  key text primary key,
  step bytea not null,
  used_at timestamptz not null default now()
);

create table cards (
  id text primary key,
  version integer not null,
  published_version integer,
  origin text not null,
  recipe json not null,
  import_hash text unique,
  name text not null,
  overview text,
  licences text[] not null,
  languages text[] not null,
  risks text[] not null,
  verdict text not null,
  verdicts json not null,
  open_findings integer not null,
  freshness text not null,
  checked_at timestamptz,
  polled_at timestamptz,
  updated_at timestamptz not null default now()
);
create index cards_updated on cards (updated_at desc, id);
create index cards_name on cards (lower(name), id);
create index cards_poll on cards (polled_at);

create table card_search (
  card_id text primary key references cards,
  words tsvector not null,
  gist text not null,
  embedder text,
  embedding bytea,
  embedded_at timestamptz
);
create index card_search_words on card_search using gin (words);
create index card_search_embedder on card_search (embedder);
create index card_search_embedded on card_search (embedded_at);

create table card_versions (
  card_id text not null references cards,
  version integer not null,
  report json not null,
  workings json not null,
  cause text not null,
  summary text not null,
  author text,
  job_id text,
  sources json not null,
  models json not null,
  diff json not null,
  created_at timestamptz not null default now(),
  primary key (card_id, version)
);

create table upstreams (
  card_id text not null references cards,
  service text not null,
  repo text not null,
  paths text[]
);
create index upstreams_repo on upstreams (service, repo);
create index upstreams_card on upstreams (card_id);

create table source_events (
  key text primary key,
  service text not null,
  repo text not null,
  paths text[],
  received_at timestamptz not null default now()
);
create index source_events_received on source_events (received_at);

create table documents (
  id text primary key,
  seq serial unique,
  kind text not null,
  title text not null,
  models text[] not null,
  benchmarks json not null,
  card_ids text[] not null,
  content json not null,
  version integer not null default 1,
  created_by text,
  created_at timestamptz not null default now()
);

create table ratings (
  document_id text not null references documents,
  rater text not null,
  model text not null,
  topic text not null,
  relevance integer not null,
  informativeness integer not null,
  clarity integer not null,
  created_at timestamptz not null default now(),
  primary key (document_id, rater, model, topic)
);

create table review_items (
  id text primary key,
  seq serial unique,
  card_id text references cards,
  document_id text references documents,
  finding text not null,
  status text not null,
  kind text not null,
  field text not null,
  rank integer not null,
  blocking boolean not null,
  content json not null,
  lease_owner text,
  lease_holder text,
  lease_until timestamptz,
  skipped_at timestamptz,
  created_at timestamptz not null default now()
);
create index review_items_queue on review_items (status, skipped_at nulls first, rank, seq);
create index review_items_card on review_items (card_id);

create table decisions (
  id serial primary key,
  action text not null,
  author text not null,
  reason text,
  card_id text references cards,
  document_id text references documents,
  item_id text references review_items,
  version integer not null,
  field text,
  finding text,
  statement text,
  value json,
  evidence json not null default '[]',
  basis json not null default '[]',
  undoes integer unique references decisions,
  created_at timestamptz not null default now()
);
create index decisions_card on decisions (card_id);
create index decisions_item on decisions (item_id);

create function refuse_change() returns trigger language plpgsql as $$
begin
  raise exception 'Rows of % are never changed or deleted.', tg_table_name;
end $$;
create trigger append_only before update or delete on card_versions for each row execute function refuse_change();
create trigger append_only before update or delete on decisions for each row execute function refuse_change();

create table keys (
  id text primary key,
  name text not null,
  role text not null,
  sha256 text not null unique,
  created_at timestamptz not null default now(),
  revoked_at timestamptz
);
create unique index keys_name on keys (name) where revoked_at is null;

create table endpoints (
  id text primary key,
  url text not null,
  events text[] not null,
  secret text not null,
  disabled boolean not null default false,
  created_at timestamptz not null default now()
);

create table deliveries (
  id text primary key,
  seq serial unique,
  endpoint_id text not null references endpoints on delete cascade,
  type text not null,
  body text not null,
  status text not null default 'pending',
  attempts integer not null default 0,
  last_error text,
  due_at timestamptz not null default now(),
  created_at timestamptz not null default now()
);
create index deliveries_due on deliveries (due_at) where status = 'pending';

create table counters (
  name text not null,
  label text not null,
  value double precision not null,
  primary key (name, label)
);

create table turns (
  key text primary key,
  next_turn timestamptz not null
);
