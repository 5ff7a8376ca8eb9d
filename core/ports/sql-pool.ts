export interface SqlResult {
  rows: unknown[];
  rowCount: number | null;
  command?: string;
}

export interface SqlNotification {
  channel: string;
  payload?: string;
}

export interface SqlClient {
  query(text: string, params?: unknown[]): Promise<SqlResult>;
  on(event: "notification", listener: (notification: SqlNotification) => void): unknown;
  release(): void;
}

/** The part of node-postgres's pool that the store and the queue use. */
export interface SqlPool {
  query(text: string, params?: unknown[]): Promise<SqlResult>;
  connect(): Promise<SqlClient>;
  end(): Promise<void>;
}
