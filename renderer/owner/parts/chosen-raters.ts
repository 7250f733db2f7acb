import { useState } from 'react';
import type { Rater } from '../../../shared/nouns/rater.ts';

export const BARS = { excluded: 'excluded', 'not-qualified': 'failed the qualification' };

export type Person = Rater & { barred?: keyof typeof BARS | null; cameByLink?: boolean };

/** The props of a `CheckGroup` of people. All who may work start ticked, and so does anyone who is added later. */
export function useChosenRaters(everyone: readonly Person[]) {
  // They came for one share, and will not be back for other work.
  const people = everyone.filter(({ cameByLink }) => !cameByLink);
  const [leftOut, setLeftOut] = useState<readonly number[]>([]);
  const allowedBut = (ids: readonly number[]) =>
    people.filter(({ id, barred }) => !barred && !ids.includes(id)).map(({ id }) => id);
  return {
    value: allowedBut(leftOut),
    choices: people.map(({ id, name, barred }) => [id, barred ? `${name} (${BARS[barred]})` : name] as const),
    disabled: people.filter(({ barred }) => barred).map(({ id }) => id),
    onChange: (chosen: number[]) => setLeftOut(allowedBut(chosen)),
  };
}
