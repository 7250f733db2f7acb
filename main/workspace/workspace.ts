import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { messageOf, UserError } from '../../shared/errors.ts';
import { ignoreProgress } from '../../shared/progress.ts';
import { JobQueue } from '../jobs/job-queue.ts';
import type { Lane } from '../procedure.ts';
import { deskRater } from '../store/settings.ts';
import { openStudy } from '../store/study-file.ts';
import type { Study } from '../store/study.ts';
import { rememberStudy } from './preferences.ts';
import { Transfers } from './transfers.ts';

const BACKUP_INTERVAL_MS = 30 * 60_000;

export interface OpenStudy {
  study: Study;
  queues: Record<Lane, JobQueue>;
}

/** What a running app holds: at most one open study, and the files passing in and out. */
export class Workspace {
  readonly transfers = new Transfers(mkdtempSync(join(tmpdir(), 'juryroom-')));
  #current: OpenStudy | null = null;
  readonly #backupTimer = setInterval(() => this.#backUp(), BACKUP_INTERVAL_MS).unref();

  get current(): OpenStudy | null {
    return this.#current;
  }

  require(): OpenStudy {
    if (!this.#current) throw new UserError('conflict', 'No study is open.');
    return this.#current;
  }

  /** The rater who has been handed this computer, if any. */
  deskRaterId(): number | null {
    return this.#current && deskRater.read(this.#current.study);
  }

  /** The study that was open stays open if this one is refused. */
  async open(path: string): Promise<void> {
    const study = openStudy(path);
    const setup = { studyPath: study.path, transferFolder: this.transfers.folder };
    rememberStudy(study.path);
    await this.#replace({ study, queues: { reading: new JobQueue(setup), writing: new JobQueue(setup) } });
    this.#backUp();
  }

  closeStudy(): Promise<void> {
    return this.#replace(null);
  }

  async close(): Promise<void> {
    clearInterval(this.#backupTimer);
    await this.closeStudy();
    rmSync(this.transfers.folder, { recursive: true, force: true });
  }

  /** Nobody waits for a routine backup, so its failure goes to the terminal; the Backups screen shows the newest. */
  #backUp(): void {
    const job = {
      name: 'backUpIfChanged',
      input: {},
      signal: new AbortController().signal,
      onProgress: ignoreProgress,
    };
    this.#current?.queues.writing.run(job).catch((error: unknown) => {
      if (!(error instanceof UserError && error.code === 'cancelled'))
        console.error(`No backup was made. ${messageOf(error)}`);
    });
    void this.#current?.queues.writing.rest();
  }

  async #replace(next: OpenStudy | null): Promise<void> {
    const previous = this.#current;
    this.#current = next;
    if (!previous) return;
    // The last connection to close folds the write-ahead log into the file.
    await Promise.all(Object.values(previous.queues).map((queue) => queue.close()));
    previous.study.close();
  }
}
