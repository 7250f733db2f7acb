import { UserError } from '../../../shared/errors.ts';
import { RequestFailed, RequestModerated } from './chat.ts';

export const MOST_FAILURES_IN_A_ROW = 8;

/**
 * Does the steps, `concurrency` at a time. A step whose request fails is left for a later resume, and its message is
 * returned; any other error, or a string of failures, stops the steps in flight and is thrown.
 */
export async function runPool<Step>(
  steps: Iterable<Step>,
  { concurrency, signal }: { concurrency: number; signal: AbortSignal },
  doStep: (step: Step, signal: AbortSignal) => Promise<void>,
): Promise<{ failures: string[] }> {
  const queue = steps[Symbol.iterator]();
  const stop = new AbortController();
  const either = AbortSignal.any([signal, stop.signal]);
  const failures: string[] = [];
  let inARow = 0;

  async function work() {
    while (!either.aborted) {
      const next = queue.next();
      if (next.done) return;
      try {
        await doStep(next.value, either);
        inARow = 0;
      } catch (error) {
        if (!(error instanceof RequestModerated)) inARow++;
        if (error instanceof RequestFailed && inARow < MOST_FAILURES_IN_A_ROW) failures.push(error.message);
        else stop.abort(error);
      }
    }
  }

  await Promise.all(Array.from({ length: concurrency }, work));
  if (signal.aborted) throw new UserError('cancelled', 'Cancelled.');
  stop.signal.throwIfAborted();
  return { failures };
}
