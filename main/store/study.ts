import type { Database, Statement } from 'better-sqlite3';
import { basename } from 'node:path';
import { BUSY_TIMEOUT_MS, isBusy, revisionOf, withoutWaiting } from './connection.ts';
import type { FileWatch, StudyLost } from './file-watch.ts';

const BATCH_MS = 6;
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
  readonly #watch: FileWatch | undefined;
  /** Made once: making one costs as much as several queries. Inside another transaction it is a savepoint. */
  readonly #transaction: <Result>(work: () => Result) => Result;
  #loss: StudyLost | null = null;

  constructor(db: Database, path: string, watch?: FileWatch) {
    this.#db = db;
    this.path = path;
    this.#watch = watch;
    this.#transaction = db.transaction((work: () => unknown) => work()) as <Result>(work: () => Result) => Result;
  }

  get name(): string {
    return basename(this.path, '.jury');
  }

  /** A prepared statement, kept for the next use. The tables are STRICT, so `Row` can be trusted for plain columns. */
  sql<Row = never>(text: string): Statement<unknown[], Row> {
    if (this.#loss) throw this.#loss;
    let statement = this.#statements.get(text);
    if (!statement) this.#statements.set(text, (statement = this.#db.prepare(text)));
    return statement as Statement<unknown[], Row>;
  }

  /** All or nothing, and in the file at `path` when it returns. Takes the write lock first, so its reads cannot go stale. */
  write<Result>(work: () => Result): Result {
    if (this.#db.inTransaction) return this.#transaction(work);
    this.requireInPlace();
    this.#watch?.ensureStamp();
    withoutWaiting(this.#db, () => this.#takeWriteLock());
    try {
      const result = work();
      this.sql('COMMIT').run();
      this.requireInPlace();
      return result;
    } catch (error) {
      if (this.#db.inTransaction) this.sql('ROLLBACK').run();
      throw error;
    }
  }

  /** SQLite's own waits grow to 100 ms, and sleep through the gaps that a long write leaves. */
  #takeWriteLock(): void {
    const deadline = performance.now() + BUSY_TIMEOUT_MS;
    for (;;) {
      try {
        this.sql('BEGIN IMMEDIATE').run();
        return;
      } catch (error) {
        if (!isBusy(error) || performance.now() > deadline) throw error;
        sleep(RETRY_MS);
      }
    }
  }

  get loss(): StudyLost | null {
    return this.#loss;
  }

  /** Looks whether the file has been replaced, moved or deleted. If so, the work is rescued and the study closes. */
  findLoss(): StudyLost | null {
    if (this.#loss || !this.#db.open || this.#db.inTransaction) return this.#loss;
    this.#loss = this.#watch?.findLoss() ?? null;
    if (this.#loss) this.#disconnect();
    return this.#loss;
  }

  requireInPlace(): void {
    const loss = this.findLoss();
    if (loss) throw loss;
  }

  /** Moves recent work from the write-ahead log into the file, unless another connection is busy with it. */
  foldLog(): void {
    if (!this.findLoss()) this.#watch?.fold();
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
    if (this.#loss) throw this.#loss;
    return this.#transaction(work);
  }

  /** Changes whenever this or any other connection has written. */
  revision(): string {
    return revisionOf(this.#db);
  }

  /** Fires when the study is closed, for work that would otherwise outlive it. */
  get closed(): AbortSignal {
    return this.#closing.signal;
  }

  close(): void {
    if (!this.findLoss()) this.#disconnect();
  }

  #disconnect(): void {
    this.#closing.abort();
    this.#db.close();
  }
}
