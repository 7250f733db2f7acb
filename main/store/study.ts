import Sqlite, { type Database, type Statement } from 'better-sqlite3';
import { basename } from 'node:path';

export const BUSY_TIMEOUT_MS = 10_000;
const BATCH_MS = 12;
const GAP_MS = 1.5;
const RETRY_MS = 0.4;

const sleeper = new Int32Array(new SharedArrayBuffer(4));
const sleep = (ms: number) => Atomics.wait(sleeper, 0, 0, ms);

/** An open study file. The modules beside this one hold the SQL; each takes the study as its first argument. */
export class Study {
  readonly path: string;
  readonly #db: Database;
  readonly #statements = new Map<string, Statement>();
  readonly #closing = new AbortController();

  constructor(db: Database, path: string) {
    this.#db = db;
    this.path = path;
  }

  get name(): string {
    return basename(this.path, '.jury');
  }

  /** A prepared statement, kept for the next use. The tables are STRICT, so `Row` can be trusted for plain columns. */
  sql<Row = never>(text: string): Statement<unknown[], Row> {
    let statement = this.#statements.get(text);
    if (!statement) this.#statements.set(text, (statement = this.#db.prepare(text)));
    return statement as Statement<unknown[], Row>;
  }

  /** All or nothing, and on disk when it returns. Takes the write lock first, so that what it reads cannot go stale. */
  write<Result>(work: () => Result): Result {
    if (this.#db.inTransaction) return this.#db.transaction(work)();
    this.#takeWriteLock();
    try {
      const result = work();
      this.sql('COMMIT').run();
      return result;
    } catch (error) {
      if (this.#db.inTransaction) this.sql('ROLLBACK').run();
      throw error;
    }
  }

  /** SQLite's own waits grow to 100 ms, and sleep through the gaps that a long write leaves. */
  #takeWriteLock(): void {
    const deadline = performance.now() + BUSY_TIMEOUT_MS;
    this.#db.exec('PRAGMA busy_timeout = 0');
    try {
      for (;;) {
        try {
          this.sql('BEGIN IMMEDIATE').run();
          return;
        } catch (error) {
          const isBusy = error instanceof Sqlite.SqliteError && error.code.startsWith('SQLITE_BUSY');
          if (!isBusy || performance.now() > deadline) throw error;
          sleep(RETRY_MS);
        }
      }
    } finally {
      this.#db.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
    }
  }

  /** SQLite has one writer, so long work commits every few milliseconds and leaves a gap for raters' saves. */
  writeInBatches<Step>(steps: readonly Step[], write: (step: Step) => void, onBatch: (done: number) => void): void {
    let done = 0;
    while (done < steps.length) {
      onBatch(done);
      if (done > 0) sleep(GAP_MS);
      this.write(() => {
        const deadline = performance.now() + BATCH_MS;
        do write(steps[done++]!);
        while (done < steps.length && performance.now() < deadline);
      });
    }
  }

  /** Several reads of one moment of the study. */
  snapshot<Result>(work: () => Result): Result {
    return this.#db.transaction(work).deferred();
  }

  /** Changes whenever this or any other connection has written. */
  revision(): string {
    const changes = this.sql<number>('SELECT total_changes()').pluck().get();
    return `${String(this.#db.pragma('data_version', { simple: true }))}/${changes}`;
  }

  /** Fires when the study is closed, for work that would otherwise outlive it. */
  get closed(): AbortSignal {
    return this.#closing.signal;
  }

  close(): void {
    this.#closing.abort();
    this.#db.close();
  }
}
