import { writersOf } from '../../nouns/pair.ts';
import { compareNaturally } from '../../text.ts';
import type { CorrectionOptions } from '../correction.ts';
import type { Reading } from '../reading.ts';
import { preferenceForLonger, preferenceForWriters, swapFigures } from './biases.ts';
import { isPairwise, type PairSheet } from './outcomes.ts';
import { type OwnFamilies, ownFamilyOf } from './own-family.ts';
import { whoWins } from './wins.ts';

export interface PairOptions extends CorrectionOptions {
  ownFamilies: OwnFamilies;
}

export const writersIn = (sheet: PairSheet): string[] =>
  [...new Set(isPairwise(sheet) ? sheet.cases.flatMap(writersOf) : [])]
    .filter((writer) => writer !== null)
    .sort(compareNaturally);

function biasesOf(sheet: PairSheet, judge: string, writers: readonly string[], { ownFamilies }: PairOptions) {
  const family = ownFamilyOf(judge, writers, ownFamilies);
  return {
    swap: swapFigures(sheet, judge),
    prefersLonger: preferenceForLonger(sheet, judge),
    ownFamily: writers.length === 0 ? null : family,
    prefersOwnFamily: preferenceForWriters(sheet, judge, family.writers),
  };
}
export type JudgeBiases = ReturnType<typeof biasesOf> & { name: string };

/** Adds each judge's biases, and who wins. All are null where the cases are no pairs. */
export function withPairs<Own extends Reading>(reading: Own, sheet: PairSheet, options: PairOptions) {
  const { judges, ...rest } = reading;
  const writers = writersIn(sheet);
  return {
    ...rest,
    judges: judges.map((judge) => ({ ...judge, ...biasesOf(sheet, judge.name, writers, options) })),
    isPairwise: isPairwise(sheet),
    writers,
    wins: whoWins(sheet, judges, options),
  };
}
export type PairReading = Pick<ReturnType<typeof withPairs<Reading>>, 'isPairwise' | 'wins' | 'panel'> & {
  judges: readonly JudgeBiases[];
};
