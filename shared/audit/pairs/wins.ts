import { areAllEqual } from '../../analysis/weights.ts';
import type { BootstrapOptions } from '../../statistics/bootstrap.ts';
import { undefinedBecause } from '../../statistics/estimate.ts';
import type { CorrectionOptions } from '../correction.ts';
import { hasMajority, type JudgeReading } from '../reading.ts';
import { correctedWinRates } from './corrected-wins.ts';
import {
  casesFor,
  isPairwise,
  isSplit,
  type Observed,
  outcomeByJudge,
  outcomeByPeople,
  type PairSheet,
  shareOf,
  TIED,
} from './outcomes.ts';
import { byEntrant, type Entrant, entrantKey, entrantsIn, pairingOf } from './pairings.ts';
import { rankCorrelation, strengthsOf } from './strengths.ts';

/** Each resample refits every pairing, so among this many there are fewer resamples. */
const MANY_PAIRINGS = 100;
const FEWER_REPLICATES = 400;

/** The counts are of pairs as they are, and the rate is weighted. */
function recordOf({ outcomes, ...entrant }: Entrant & { outcomes: Observed[] }) {
  const [wins = 0, losses = 0, ties = 0] = [1, 0, TIED].map(
    (outcome) => outcomes.filter(({ value }) => value === outcome).length,
  );
  return { ...entrant, wins, losses, ties, winRate: shareOf(outcomes) };
}
export type WinRecord = ReturnType<typeof recordOf>;

/** Each writer, strongest first, and each pairing from the side of the writer whose name comes first. */
function rankingOf(outcomes: readonly Observed[], options: BootstrapOptions) {
  const records = byEntrant(outcomes).map(recordOf);
  const { strengths, noStrengths } = strengthsOf(outcomes, options);
  const writers = records
    .filter(({ opponent }) => opponent === null)
    .map((record) => ({ ...record, strength: strengths.get(record.writer)! }))
    .sort((a, b) => (b.strength.value ?? b.winRate.value!) - (a.strength.value ?? a.winRate.value!));
  return {
    pairs: outcomes.length,
    writers,
    pairings: records.filter(({ opponent }) => opponent !== null),
    noStrengths,
  };
}
export type Ranking = ReturnType<typeof rankingOf>;

function rankingByJudge(
  sheet: PairSheet,
  { name, finding }: Pick<JudgeReading, 'name' | 'finding'>,
  byPeople: readonly Observed[],
  options: CorrectionOptions,
) {
  const outcomes = casesFor(sheet, name).flatMap(({ head, weight }) => {
    const value = outcomeByJudge(name, head, sheet.dimension);
    return value === null ? [] : [{ head, value, weight }];
  });
  const ranking = rankingOf(outcomes, options);
  const withheld = sheet.onSampleOnly?.includes(name)
    ? 'only_the_sample_was_judged'
    : finding === 'no_better_than_chance' && finding;
  const corrections = withheld ? null : correctedWinRates(sheet, name, options);
  function withCorrection<Own extends WinRecord>(record: Own) {
    // A writer with one opponent has that pairing's win rate, and must not get another draw of its interval.
    const same = ranking.pairings.length === 1 && ranking.pairings.find(({ writer }) => writer === record.writer);
    const {
      estimate = undefinedBecause(withheld || 'too_few_labels'),
      bounds = null,
      method = null,
    } = corrections?.get(entrantKey(same || record)) ?? {};
    return { ...record, corrected: estimate, bounds, method };
  }
  return {
    name,
    ...ranking,
    writers: ranking.writers.map(withCorrection),
    pairings: ranking.pairings.map(withCorrection),
    rankCorrelation: rankCorrelation(byPeople, outcomes, options),
  };
}

/** Which writers win, by people on the pairs that they labelled and by each judge on all of its own. Null with no writers. */
export function whoWins(
  given: PairSheet,
  judges: readonly Pick<JudgeReading, 'name' | 'finding'>[],
  asked: CorrectionOptions,
) {
  const cases = given.cases.filter((each) => pairingOf(each));
  if (cases.length === 0 || !isPairwise(given)) return null;
  const pairings = new Set(cases.map((each) => entrantKey(entrantsIn(each)[0]!)));
  const options = pairings.size > MANY_PAIRINGS ? { replicates: FEWER_REPLICATES, ...asked } : asked;
  const rows = given.rows.filter(({ head }) => pairingOf(head));
  const byPeople = rows.flatMap((row) => {
    const value = outcomeByPeople(row, given.dimension);
    return value === null ? [] : [{ head: row.head, value, weight: row.weight }];
  });
  return {
    panel: given.panel,
    hasMajority: hasMajority({ rows }),
    isWeighted: !areAllEqual(rows.map(({ weight }) => weight)),
    /** Pairs that do not name two different writers. */
    withoutWriters: given.cases.length - cases.length,
    /** Pairs on which people could not tell. */
    unresolved: rows.length - byPeople.length,
    splits: rows.filter(isSplit).length,
    people: rankingOf(byPeople, options),
    judges: judges.map((judge) => rankingByJudge({ ...given, cases, rows }, judge, byPeople, options)),
  };
}
export type Wins = NonNullable<ReturnType<typeof whoWins>>;
