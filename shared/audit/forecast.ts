import { ignoreProgress } from '../progress.ts';
import { pickOne, seededRandom } from '../random.ts';
import type { Estimate } from '../statistics/estimate.ts';
import { meanOf } from '../sums.ts';
import { type CheckedCase, correctModel } from './correct.ts';
import { methodFor } from './correction.ts';
import { judgedScores } from './judged-scores.ts';
import type { Design } from './request.ts';
import { drawSample, problemWith, type Stratum } from './sample.ts';
import { type Case, type Dimension, verdictOf } from './source.ts';
import { SHARE, weightedMean } from './weighted.ts';

const TRIALS = 8;
const REPLICATES = 300;
/** Correcting takes a pass over every case, so with very many only the first trials do it. */
const CASES_CORRECTED = 50_000;

const widthOf = (estimate: Estimate) =>
  estimate.value === null || estimate.low === null || estimate.high === null ? null : estimate.high - estimate.low;

function usualWidth(widths: readonly (number | null)[]): number | null {
  const given = widths.filter((width) => width !== null);
  return given.length > 0 ? meanOf(given) : null;
}

/**
 * The widths of the intervals that samples of some sizes would buy. Each is the mean over rehearsals of the audit's own
 * draw and estimators, with imagined labels that differ from the judge's at the rate `errorRate`.
 */
export function forecastWidths(
  strata: readonly Stratum<Case>[],
  measure: Dimension,
  { judge, size, seed, strata: stratifiers }: Design,
  errorRate: number,
  progress = ignoreProgress,
) {
  const { labels, values, question } = measure;
  const cases = strata.flatMap(({ members }) => members);
  const options = { seed, replicates: REPLICATES };
  const [score] = measure.scores;
  const scores = score && judgedScores({ cases, measure, dimension: question.id }, judge, score, options);
  const byVerdict = stratifiers.some(({ by }) => by === 'verdict');

  const correctingTrials = Math.min(TRIALS, Math.ceil(CASES_CORRECTED / cases.length));

  function rehearse(count: number, trial: number) {
    const random = seededRandom(seed, 'forecast', count, trial);
    const rows = drawSample(strata, count, random).flatMap(({ member: head, probability }) => {
      const place = labels.indexOf(verdictOf(head, judge, question.id)?.label ?? '');
      const others = labels.filter(
        (_, at) => at !== place && (!values || Math.abs(at - place) <= Math.ceil(labels.length / 4)),
      );
      const isWrong = random() < errorRate && others.length > 0;
      const label = isWrong ? pickOne(others, random) : labels[place];
      return place < 0 ? [] : [{ head, weight: 1 / probability, isWrong, earned: score?.earns(label!) ?? 0 }];
    });
    const checks = new Map(
      rows.map(({ head, weight, earned }): [Case, CheckedCase] => [
        head,
        { weight, earned, least: earned, most: earned },
      ]),
    );
    return {
      accuracy: widthOf(weightedMean(rows, ({ isWrong }) => Number(!isWrong), options, SHARE)),
      scores:
        scores?.models
          .filter(() => trial < correctingTrials)
          .map((model) =>
            widthOf(correctModel(model, scores, checks, methodFor(model, checks, byVerdict), random).estimate),
          ) ?? [],
    };
  }

  const sizes = [...new Set([0.5, 1, 2, 4].map((times) => Math.min(cases.length, Math.round(size * times))))];
  return sizes
    .filter((count) => problemWith(strata, count) === null)
    .map((count, done) => {
      progress({ step: 'Rehearsing the audit', done, total: sizes.length });
      const trials = Array.from({ length: TRIALS }, (_, trial) => rehearse(count, trial));
      const widths = trials.flatMap((trial) => trial.scores);
      const corrected = Math.round(widths.filter((width) => width !== null).length / correctingTrials);
      return {
        size: count,
        accuracy: usualWidth(trials.map(({ accuracy }) => accuracy)),
        score: corrected === 0 ? null : usualWidth(widths),
        /** How many of the models would have enough labels to be corrected. */
        corrected,
        models: scores?.models.length ?? 0,
      };
    });
}
