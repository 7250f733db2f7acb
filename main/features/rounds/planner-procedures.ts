import { z } from 'zod';
import { panelsOf } from '../../../shared/analysis/label-table.ts';
import { MeasuredQuestion } from '../../../shared/analysis/measured-question.ts';
import { resamplingUnits } from '../../../shared/analysis/units.ts';
import { samePlaces, scoreTable } from '../../../shared/baseline/scoresheet.ts';
import { marginOfPercentage } from '../../../shared/rounds/margin.ts';
import { detectableGap, GapSpread, Labour, labourFor, sizeToDetect } from '../../../shared/rounds/planning.ts';
import { expectedSaving, pairAgreement, Voting } from '../../../shared/rounds/saving.ts';
import { sum } from '../../../shared/sums.ts';
import type { Study } from '../../store/study.ts';
import { ownerCall, readingJob } from '../procedure.ts';
import { loadLabelTable } from '../results/label-tables.ts';
import { metricOf } from '../results/metrics.ts';
import { majorityRule } from '../results/settings.ts';
import { measureSpread } from './spread.ts';

/** What the study already knows that a plan needs. A simulated panel's figures are given as such. */
function measurePilot(study: Study, question: MeasuredQuestion) {
  const table = loadLabelTable(study, question, { withPilot: true });
  const [panel = 'human'] = panelsOf(table);
  const [sheet, metric] = [scoreTable(table, panel, majorityRule.read(study)), metricOf(study, question.setId)];
  const times = table.activeMs.filter((ms, row) => ms > 0 && table.raters[table.rater[row]!]?.kind === panel);
  const units = resamplingUnits(table.items);
  const hasFamilies = table.items.some(({ head }) => head.family !== null);
  return {
    panel,
    metricName: metric.name,
    items: table.items.length,
    clusters: units.name === 'item' ? 0 : units.groups.length,
    families: hasFamilies ? new Set(table.items.map(({ head }) => head.family ?? head.id)).size : 0,
    spread: measureSpread({ sheet, places: samePlaces(sheet) }, metric),
    agreement: pairAgreement(table, panel),
    options: Math.max(2, table.items[0]?.options.length ?? 2),
    pace: times.length > 0 ? { answers: times.length, seconds: sum(times) / times.length / 1000 } : null,
  };
}

const Plan = z.object({
  gap: z.number().positive(),
  power: z.number().min(0.5).max(0.999),
  spread: GapSpread,
  labour: Labour,
});

function plan({ gap, power, spread, labour }: z.infer<typeof Plan>) {
  const rowFor = (size: number) => {
    const needed = sizeToDetect({ ...spread, people: Math.max(spread.people, labour.answersPerItem) }, size, power);
    return { gap: size, needs: needed && { items: needed.items, ...labourFor(needed.items, labour, needed.people) } };
  };
  const others = [20, 15, 10, 7, 5, 3, 2].filter((size) => size !== gap);
  return {
    asked: rowFor(gap),
    others: others.map(rowFor),
    floor: detectableGap({ ...spread, people: 0 }, Infinity, power),
  };
}

const Sized = Plan.pick({ spread: true, power: true }).extend({ items: z.int().min(0) });

/** What so many items buy, in points. Either is null where they are too few to say anything. */
function forecastPrecision({ spread, items, power }: z.infer<typeof Sized>) {
  const margin = marginOfPercentage(spread, items);
  const gap = margin === null ? Infinity : detectableGap(spread, items, power);
  return { margin, gap: gap < 100 ? gap : null };
}

export const plannerProcedures = {
  forecastPrecision: ownerCall(Sized, (_, sized) => forecastPrecision(sized)),
  forecastSaving: readingJob(Voting, ({ study }, voting) => expectedSaving(voting, majorityRule.read(study))),
  measurePilot: readingJob(MeasuredQuestion, ({ study }, question) => measurePilot(study, question)),
  planStudy: ownerCall(Plan, (_, asked) => plan(asked)),
};
