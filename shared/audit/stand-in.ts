import { resamplingUnits } from '../analysis/units.ts';
import { ABSTAIN_LABEL } from '../nouns/answer.ts';
import { altTest } from '../statistics/alt-test.ts';
import type { BootstrapOptions } from '../statistics/bootstrap.ts';
import { startsOf } from '../statistics/ratings.ts';
import { compareNaturally } from '../text.ts';
import { type AuditSheet, consensusOf, errorOf, type JudgedRow } from './sheet.ts';
import { SHARE, weightedMean } from './weighted.ts';

export const LEAST_ITEMS_TESTED = 30;

const ratersOf = (rows: readonly JudgedRow[]) =>
  [...new Set(rows.flatMap(({ votes }) => votes.map(({ rater }) => rater)))].sort(compareNaturally);

/**
 * These contests set a person against other people, so of someone's two ratings on a case only the first takes part.
 * Extra votes take none: whoever gave them would be tested on hard cases alone.
 */
const withFirstVotes = (rows: readonly JudgedRow[]): JudgedRow[] =>
  rows.map((row) => {
    const seen = new Set<string>();
    const votes = row.votes.filter(({ rater, isExtra }) => !isExtra && seen.size < seen.add(rater).size);
    return votes.length < row.votes.length ? { ...row, votes } : row;
  });

/**
 * Each person and the judge, against what the other people said on the same cases. For categories the figures are
 * shares of agreement, and on a scale mean distances.
 */
export function leaveOneOut(rows: readonly JudgedRow[], { measure, rule }: AuditSheet, options: BootstrapOptions) {
  const contests = withFirstVotes(rows).flatMap((row) =>
    row.votes.flatMap((vote) => {
      const others = consensusOf(
        row.votes.filter((other) => other !== vote),
        measure,
        { ...rule, minVotes: 1 },
      );
      if (!others || vote.unnamed) return [];
      const [person = null, judge = null] = [vote.label, row.judged].map((judged) => {
        const error = errorOf({ ...row, ...others, judged }, measure);
        return error === null || measure.values ? error : 1 - error;
      });
      return person === null || judge === null
        ? []
        : [{ head: row.head, weight: row.weight, rater: vote.rater, person, judge }];
    }),
  );
  const range = measure.values ? null : SHARE;
  return [...Map.groupBy(contests, ({ rater }) => rater)]
    .sort(([a], [b]) => compareNaturally(a, b))
    .map(([rater, own]) => ({
      rater,
      items: own.length,
      person: weightedMean(own, ({ person }) => person, options, range),
      judge: weightedMean(own, ({ judge }) => judge, options, range),
      difference: weightedMean(own, ({ person, judge }) => judge - person, options),
    }));
}

/** The alternative annotator test. It treats every case alike, so it is not run on a sample that does not. */
export function standInTest(rows: readonly JudgedRow[], sheet: AuditSheet, epsilon: number, options: BootstrapOptions) {
  const notRun = (reason: string) => ({ epsilon, winningRate: null, advantageProbability: null, passed: null, reason });
  if (sheet.interim) return notRun('interim');
  if (!sheet.isEqualProbability) return notRun('unequal_probabilities');
  if (rows.some(({ votes }) => votes.some(({ unnamed }) => unnamed))) return notRun('unnamed_raters');
  const { labels, values } = sheet.measure;
  const codes = new Map([...new Set([...labels, ABSTAIN_LABEL])].map((label, code) => [label, code]));
  const raters = ratersOf(rows);
  const places = new Map(raters.map((rater, place) => [rater, place]));
  const { groups } = resamplingUnits(withFirstVotes(rows));
  const inOrder = groups.flat();
  const votes = inOrder.flatMap((row) => row.votes);
  const ratings = {
    scales: [{ size: codes.size, scores: values }],
    raterCount: raters.length,
    unitStarts: startsOf(groups.map(({ length }) => length)),
    scaleOf: new Int32Array(inOrder.length),
    starts: startsOf(inOrder.map((row) => row.votes.length)),
    rater: Int32Array.from(votes, ({ rater }) => places.get(rater)!),
    code: Int32Array.from(votes, ({ label }) => codes.get(label)!),
  };
  const result = altTest(
    ratings,
    Int32Array.from(inOrder, ({ judged }) => codes.get(judged)!),
    {
      ...options,
      score: values ? 'neg_rmse' : 'accuracy',
      epsilon,
      minItems: LEAST_ITEMS_TESTED,
    },
  );
  if ('reason' in result) return notRun(result.reason);
  const advantage = result.advantageProbability;
  if (advantage.value === null) return notRun(advantage.reason);
  return {
    epsilon,
    winningRate: result.winningRate,
    advantageProbability: advantage.value,
    advantageLimits: { low: advantage.low, high: advantage.high },
    passed: result.passed,
    tested: result.tested.map((each) => ({ ...each, rater: raters[each.rater]! })),
    untested: result.untested.map((place) => raters[place]!),
  };
}
