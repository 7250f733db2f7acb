import type { Coefficients } from '../analysis/coefficients.ts';
import { figureCell, resultTable } from '../tables/result-table.ts';
import type { RoundKind } from './request.ts';
import { describeVersions, nameRound } from './words.ts';

export interface RoundAgreement extends Pick<Coefficients, 'items' | 'raters' | 'percent' | 'krippendorff'> {
  round: number;
  kind: RoundKind;
  /** The versions that its answers were given under. Null is none on record. */
  guidelines: (number | null)[];
}

export function roundsTable(rounds: readonly RoundAgreement[]) {
  const note =
    'Each round by itself, whether or not it counts in the other figures. Rounds differ in their items too, so a change need not come from the guidelines.';
  return resultTable({ title: 'Agreement by round', note, textColumns: 2 }, rounds, [
    ['Round', ({ round, kind }) => nameRound(round, kind)],
    ['Guidelines', ({ guidelines }) => describeVersions(guidelines)],
    ['Items', ({ items }) => items],
    ['Raters', ({ raters }) => raters],
    ['Alpha', ({ krippendorff }) => figureCell(krippendorff, { digits: 3 })],
    ['Percent agreement', ({ percent }) => figureCell(percent, { percent: true })],
  ]);
}
