import type { Database, Statement } from 'better-sqlite3';
import { basename } from 'node:path';

const BATCH_MS = 20;
const GAP_MS = 2;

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
    return this.#db.transaction(work).immediate();
  }

  /** SQLite has one writer, so long work commits every few milliseconds and leaves a gap for raters' saves. */
  writeInBatches<Step>(steps: readonly Step[], write: (step: Step) => void, onBatch: (done: number) => void): void {
    const sleeper = new Int32Array(new SharedArrayBuffer(4));
    let done = 0;
    while (done < steps.length) {
      onBatch(done);
      if (done > 0) Atomics.wait(sleeper, 0, 0, GAP_MS);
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
