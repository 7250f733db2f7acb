import { type AddedKind, emptyTally, type FileSettings, type Outcome } from '../../shared/import-settings.ts';
import type { ReportProgress } from '../../shared/progress.ts';
import { formatCount } from '../../shared/text.ts';
import type { Study } from '../store/study.ts';
import type { StudyDraft } from './draft.ts';

const MOST_REFUSALS_KEPT = 200;

/** Thrown inside `FilePlan.row` to refuse that row. The message gives the cause and the remedy. */
export class Refusal extends Error {}

/** A write that waits for the owner's go-ahead. Rows that it inserts must carry `fileId`, which hides them until publication. */
export type Write = (study: Study, fileId: number) => void;

/** What one file would do to a study. Nothing is written until the whole import has been planned. */
export class FilePlan {
  readonly name: string;
  readonly digest: string;
  readonly settings: FileSettings;
  /** The study as it will be after the files planned so far. `draft.study` is the stored one, for reading only. */
  readonly draft: StudyDraft;
  readonly tally = emptyTally();
  readonly refusals: string[] = [];
  readonly writes: Write[] = [];
  readonly finalWrites: Write[] = [];
  /** Labels that match no option, with their counts: what the preview offers to recode. */
  readonly strayLabels = new Map<string, { count: number; options: readonly string[] }>();
  readonly #warnings = new Map<string, number>();
  readonly #progress: ReportProgress;

  constructor(
    file: { name: string; digest: string; settings: FileSettings },
    draft: StudyDraft,
    progress: ReportProgress,
  ) {
    this.name = file.name;
    this.digest = file.digest;
    this.settings = file.settings;
    this.draft = draft;
    this.#progress = progress;
  }

  /**
   * Tallies one of `total` rows. `planRow` should check everything before it stages anything, and throw a `Refusal` if
   * the row is bad. `place` says where it is, such as "row 7".
   */
  row(place: string, total: number, planRow: () => Exclude<Outcome, 'refused'>): void {
    if (this.tally.read++ % 512 === 0) this.#progress({ step: `Checking ${this.name}`, done: this.tally.read, total });
    try {
      this.tally[planRow()]++;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (this.tally.refused++ < MOST_REFUSALS_KEPT) this.refusals.push(`${this.name}, ${place}: ${error.message}`);
    }
  }

  /** Queues an insert of one more of `kind`, or null for a row that the tally does not count. */
  stage(kind: AddedKind | null, write: Write): void {
    if (kind) this.tally.added[kind]++;
    this.writes.push(write);
  }

  /** Queues a change to rows that are already in view. It happens in the transaction that publishes the import. */
  onPublish(write: Write): void {
    this.finalWrites.push(write);
  }

  /** The same text given again is counted, not repeated. */
  warn(text: string): void {
    this.#warnings.set(text, (this.#warnings.get(text) ?? 0) + 1);
  }

  get warnings(): string[] {
    return Array.from(
      this.#warnings,
      ([text, times]) => `${this.name}: ${text}${times > 1 ? ` (${formatCount(times)} times)` : ''}`,
    );
  }

  noteStrayLabel(label: string, options: readonly string[]): void {
    this.strayLabels.set(label, { count: (this.strayLabels.get(label)?.count ?? 0) + 1, options });
  }
}
