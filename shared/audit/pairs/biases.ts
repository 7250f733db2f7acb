import { writersOf } from '../../nouns/pair.ts';
import { sumOf } from '../../sums.ts';
import { type Case, verdictOf } from '../source.ts';
import {
  casesFor,
  type Observed,
  outcomeOf,
  outcomesBy,
  type PairOutcome,
  type PairSheet,
  shareOf,
  TIED,
} from './outcomes.ts';

/** The share of these outcomes, among those for one side, that went to the side given. Each counts as a whole case. */
function sidedWith(head: Case, weight: number, outcomes: readonly (number | null)[], side: number): Observed[] {
  const { length } = outcomes.filter((outcome) => outcome !== null && outcome !== TIED);
  const value = sumOf(outcomes, (outcome) => Number(outcome === side)) / length;
  return length === 0 ? [] : [{ head, value, weight: weight * length }];
}

/** What becomes of a judge's verdicts when the texts change places. Null unless it was asked in both orders. */
export function swapFigures(sheet: PairSheet, judge: string) {
  const { rows, dimension } = sheet;
  const verdictOn = (each: Case) => verdictOf(each, judge, dimension);
  const isAskedTwice = (each: Case) => verdictOn(each)?.swapped !== undefined;
  const asked = casesFor(sheet, judge).flatMap(({ head, weight }) =>
    isAskedTwice(head) ? [{ head, weight, ...verdictOn(head)! }] : [],
  );
  if (asked.length === 0) return null;
  const resolved = rows.filter(({ head, majority }) => majority !== null && isAskedTwice(head));
  const rightIn = (...orders: ('label' | 'swapped')[]) =>
    shareOf(
      resolved.map(({ head, weight, majority }) => {
        const value = Number(orders.every((order) => verdictOn(head)![order] === majority));
        return { head, weight, value };
      }),
    );
  const shownFirst = asked.flatMap(({ head, weight }) => {
    const [asGiven, swapped] = outcomesBy(judge, head, dimension);
    return sidedWith(head, weight, [asGiven, swapped === null ? null : 1 - swapped], 1);
  });
  return {
    asGiven: rightIn('label'),
    swapped: rightIn('swapped'),
    bothRight: rightIn('label', 'swapped'),
    consistent: shareOf(
      asked.map(({ head, weight, label, swapped }) => ({
        head,
        weight,
        value: Number(label !== null && label === swapped),
      })),
    ),
    prefersFirst: shareOf(shownFirst),
    /** Verdicts, in either order, that are missing or could not be read. */
    missing: sumOf(asked, ({ label, swapped }) => Number(label === null) + Number(swapped === null)),
  };
}

/** How often the judge and people choose the text that `favoured` picks out, on the labelled pairs that have one. */
function preferenceFor({ rows, dimension }: PairSheet, judge: string, favoured: (each: Case) => PairOutcome | null) {
  const shared = rows.flatMap((row) => {
    const [side, outcomes] = [favoured(row.head), outcomesBy(judge, row.head, dimension)];
    return side === null || outcomes.every((outcome) => outcome === null) ? [] : [{ ...row, side, outcomes }];
  });
  if (shared.length === 0) return null;
  const byJudge = shared.flatMap(({ head, weight, outcomes, side }) => sidedWith(head, weight, outcomes, side));
  const byPeople = shared.flatMap(({ head, weight, majority, side }) =>
    sidedWith(head, weight, [outcomeOf(head, dimension, majority)], side),
  );
  return {
    pairs: shared.length,
    judge: shareOf(byJudge),
    people: shareOf(byPeople),
    difference: shareOf(byJudge, byPeople),
  };
}
export type Preference = NonNullable<ReturnType<typeof preferenceFor>>;

export const preferenceForLonger = (sheet: PairSheet, judge: string) =>
  preferenceFor(sheet, judge, ({ pair }) => {
    const [first, second] = pair?.lengths ?? [];
    return first === second ? null : first! > second! ? 1 : 0;
  });

/** On the pairs in which one text is by one of these writers, and the other is known not to be. */
export const preferenceForWriters = (sheet: PairSheet, judge: string, writers: readonly string[]) =>
  preferenceFor(sheet, judge, (each) => {
    const [first, second] = writersOf(each).map((writer) => (writer === null ? null : writers.includes(writer)));
    return first === null || second === null || first === second ? null : first ? 1 : 0;
  });
