import { correctEach, type CorrectionOptions } from '../correction.ts';
import { LEAST_LABELS } from '../reading.ts';
import type { Row } from '../sheet.ts';
import type { Case, Score } from '../source.ts';
import { outcomeByJudge, outcomeByPeople, type PairSheet } from './outcomes.ts';
import { type Entrant, entrantKey, entrantsIn } from './pairings.ts';

/** A label is how much of the pair the writer won. */
const MEASURE = { labels: ['1', '0', '0.5'], values: null };
const WIN_RATE: Score = { name: 'Win rate', earns: Number, format: { percent: true } };

/**
 * Each win rate corrected by people's labels on its own pairs, by `entrantKey`. A win rate is a score like any other once
 * each pair is told from its writer's side.
 */
export function correctedWinRates({ cases, rows, dimension }: PairSheet, judge: string, options: CorrectionOptions) {
  const rowOf = new Map(rows.map((row) => [row.head, row]));
  const retold = { cases: [] as Case[], rows: [] as Row[], measure: MEASURE, dimension };
  const labelled = Map.groupBy(
    rows.flatMap(({ head }) => entrantsIn(head)),
    entrantKey,
  );
  // Among many writers, most pairings have too few labels to be worth resampling.
  const hasEnough = (entrant: Entrant) => (labelled.get(entrantKey(entrant))?.length ?? 0) >= LEAST_LABELS;
  for (const each of cases) {
    const [judged, row] = [outcomeByJudge(judge, each, dimension), rowOf.get(each)];
    if (judged === null) continue;
    const byPeople = row ? outcomeByPeople(row, dimension) : null;
    for (const { won, ...entrant } of entrantsIn(each).filter(hasEnough)) {
      const verdicts = [{ judge, dimension, label: String(won(judged)), reasoning: null }];
      const head = { ...each, model: entrantKey(entrant), family: each.family ?? each.key, verdicts };
      const majority = byPeople === null ? null : String(won(byPeople));
      retold.cases.push(head);
      if (row)
        retold.rows.push({ ...row, head, majority, candidates: majority === null ? MEASURE.labels : [majority] });
    }
  }
  const { models } = correctEach(retold, judge, WIN_RATE, options).scores;
  return new Map(
    models.map(({ model, method, corrected: { estimate, bounds } }) => [model, { estimate, bounds, method }]),
  );
}
