import { useRef, useState } from 'react';
import { scrollOnShow } from '../../ui/focus.ts';
import { type Failure, failureOf, useFailureText } from '../../ui/language/failures.ts';

/** Runs one piece of work at a time, and keeps its failure for `Trouble` to show in the rater's language. */
export function useAttempt(): { busy: boolean; failure: Failure | null; attempt(work: () => Promise<unknown>): void } {
  const [failure, setFailure] = useState<Failure | null>(null);
  const [busy, setBusy] = useState(false);
  const running = useRef(false);
  function attempt(work: () => Promise<unknown>) {
    if (running.current) return;
    running.current = true;
    setBusy(true);
    setFailure(null);
    void work()
      .catch((error: unknown) => setFailure(failureOf(error)))
      .finally(() => {
        running.current = false;
        setBusy(false);
      });
  }
  return { busy, failure, attempt };
}

export function Trouble({ failure }: { failure: Failure | null }) {
  const failureText = useFailureText();
  return (
    failure && (
      <p ref={scrollOnShow} className="notice problem" role="alert">
        {failureText(failure)}
      </p>
    )
  );
}
