import { create } from 'zustand';
import type { PersonsAnswer } from '../../../shared/endpoint/answer.ts';
import { type OutputOf, rater } from '../../api/client.ts';
import { type Failure, failureOf } from '../../ui/language/failures.ts';
import { persistently } from '../parts/connection.tsx';

const PATIENCE_MS = 5000;

export type RequestQuestion = NonNullable<OutputOf<typeof rater.takeRequest>['question']>;

interface Requests {
  /** Whether the endpoint is on for this person. Null until the server has been asked. */
  on: boolean | null;
  waiting: number;
  answered: number;
  /** It stays on screen once answered, until the next comes. */
  question: RequestQuestion | null;
  openId: number | null;
  saving: boolean;
  problem: Failure | null;
  offline: Failure | null;
}

export const useRequests = create<Requests>(() => ({
  on: null,
  waiting: 0,
  answered: 0,
  question: null,
  openId: null,
  saving: false,
  problem: null,
  offline: null,
}));

const { getState: get, setState: set } = useRequests;

/** A poll that set out before an answer must not bring its request back. */
let answersSent = 0;

async function takeNext(): Promise<Partial<Requests>> {
  const { question, ...standing } = await persistently(rater.takeRequest)({ showing: get().question?.id ?? null });
  return question ? { ...standing, question, problem: null } : standing;
}

/** With `take`, also fetches the request to answer now. */
export async function refresh(take: boolean): Promise<void> {
  if (get().saving) return;
  const asked = answersSent;
  try {
    const news = await (take ? takeNext() : rater.countRequests({}, { signal: AbortSignal.timeout(PATIENCE_MS) }));
    if (asked === answersSent) set({ ...news, offline: null });
  } catch (error) {
    set({ on: get().on ?? false, offline: failureOf(error) });
  }
}

/** Resolves to whether the answer was saved. */
export async function sendAnswer(answer: PersonsAnswer): Promise<boolean> {
  const { openId: id, saving, answered, waiting } = get();
  if (id === null || saving) return false;
  answersSent++;
  set({ saving: true, problem: null });
  try {
    await persistently(rater.answerRequest)({ id, answer });
    set({ saving: false, openId: null, answered: answered + 1, waiting: waiting - 1 });
    return true;
  } catch (error) {
    set({ saving: false, problem: failureOf(error) });
    return false;
  }
}
