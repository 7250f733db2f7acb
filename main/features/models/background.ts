import { UserError } from '../../../shared/errors.ts';
import { reportable } from '../../../shared/failures.ts';
import { oncePer } from '../../../shared/once.ts';
import type { Progress, ReportProgress } from '../../../shared/progress.ts';
import { quoted } from '../../../shared/text.ts';
import type { Study } from '../../store/study.ts';

export interface BackgroundJob {
  /** Says what the job is about, so that the same thing is never done twice at once. */
  id: string;
  title: string;
  state: 'running' | 'finished' | 'cancelled' | 'failed';
  progress: Progress | null;
  /** What it did, or why it failed. */
  message: string;
}

export interface JobContext {
  signal: AbortSignal;
  progress: ReportProgress;
}

const jobsOf = oncePer((_: Study) => new Map<string, { job: BackgroundJob; cancel: AbortController }>());

const isRunning = (study: Study, id: string) => jobsOf(study).get(id)?.job.state === 'running';

export function checkStopped(study: Study, id: string, name: string): void {
  if (isRunning(study, id)) throw new UserError('conflict', `${quoted(name)} is already running. Cancel it first.`);
}

/**
 * Starts work that mostly waits on a model. It goes on while the owner uses other screens, and ends when the study is
 * closed, so it must save as it goes. `work` returns a sentence on what it did.
 */
export function startInBackground(
  study: Study,
  id: string,
  title: string,
  work: (context: JobContext) => Promise<string>,
): void {
  if (isRunning(study, id)) throw new UserError('conflict', `${title} is already running.`);
  const job: BackgroundJob = { id, title, state: 'running', progress: null, message: '' };
  const cancel = new AbortController();
  jobsOf(study).set(id, { job, cancel });
  const signal = AbortSignal.any([cancel.signal, study.closed]);
  work({ signal, progress: (progress) => (job.progress = progress) }).then(
    (message) => Object.assign(job, { state: 'finished', message }),
    (error: unknown) =>
      Object.assign(
        job,
        signal.aborted ? { state: 'cancelled' } : { state: 'failed', message: reportable(error).message },
      ),
  );
}

export const listBackground = (study: Study): BackgroundJob[] => Array.from(jobsOf(study).values(), ({ job }) => job);

export const forgetBackground = (study: Study, id: string): void => void jobsOf(study).delete(id);

export const cancelBackground = (study: Study, id: string): void => jobsOf(study).get(id)?.cancel.abort();
