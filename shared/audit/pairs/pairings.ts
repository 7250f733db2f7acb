import { writersOf } from '../../nouns/pair.ts';
import { compareNaturally } from '../../text.ts';
import type { Case } from '../source.ts';
import type { Observed } from './outcomes.ts';

/** A pair's two writers in order of name, and whether its texts stand the other way round. Null unless two differ. */
export function pairingOf(each: Case): { first: string; second: string; isReversed: boolean } | null {
  const [one, other] = writersOf(each);
  if (one === null || other === null || one === other) return null;
  const isReversed = compareNaturally(one, other) > 0;
  return { first: isReversed ? other : one, second: isReversed ? one : other, isReversed };
}

/** A win rate is a writer's against everyone, or against one `opponent`. */
export interface Entrant {
  writer: string;
  opponent: string | null;
}

export const entrantKey = ({ writer, opponent }: Entrant): string => JSON.stringify([writer, opponent]);

/** The three win rates that a pair enters, each with what turns the first text's outcome into that writer's. */
export function entrantsIn(each: Case): (Entrant & { won(outcome: number): number })[] {
  const pairing = pairingOf(each);
  if (!pairing) return [];
  const { first, second, isReversed } = pairing;
  const byFirst = (outcome: number) => (isReversed ? 1 - outcome : outcome);
  return [
    { writer: first, opponent: second, won: byFirst },
    { writer: first, opponent: null, won: byFirst },
    { writer: second, opponent: null, won: (outcome) => 1 - byFirst(outcome) },
  ];
}

/** The outcomes of each entrant's pairs, as how much of each it won, in order of name. */
export function byEntrant(outcomes: readonly Observed[]): (Entrant & { outcomes: Observed[] })[] {
  const entries = outcomes.flatMap((each) =>
    entrantsIn(each.head).map(({ won, ...entrant }) => ({ entrant, own: { ...each, value: won(each.value) } })),
  );
  return [...Map.groupBy(entries, ({ entrant }) => entrantKey(entrant)).values()]
    .map((group) => ({ ...group[0]!.entrant, outcomes: group.map(({ own }) => own) }))
    .sort((a, b) => compareNaturally(a.writer, b.writer) || compareNaturally(a.opponent ?? '', b.opponent ?? ''));
}
