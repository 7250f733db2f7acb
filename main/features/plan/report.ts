import { cautions, fold, paragraphs, type ReportBlock, type ReportPart, sentences } from '../../../shared/report.ts';
import { resultTable } from '../../../shared/tables/result-table.ts';
import { andList, plural } from '../../../shared/text.ts';
import { lockedPlans } from '../../store/plans.ts';
import type { Study } from '../../store/study.ts';
import { planProgress } from '../results/interim.ts';
import { majorityRule, verdictMargin } from '../results/settings.ts';
import { type Analysis, listDepartures } from './departures.ts';
import { digestOf } from './lock.ts';

/** The plan in force, how far it has come and what departs from it. Null where none was locked. */
export function planStanding(analysis: Analysis) {
  const progress = planProgress(analysis.study);
  if (!progress) return null;
  const { plan, sets, interim } = progress;
  const [digest, departures] = [digestOf(plan), listDepartures(analysis, progress)];
  const notice = interim && `${interim} There are no verdicts until it is.`;
  const summary = sentences(
    `The plan was locked on ${plan.lockedAt.slice(0, 10)} at ${plan.lockedAt.slice(11, 16)} UTC.`,
    !interim && 'Its sample is in.',
    departures.length === 0
      ? 'There is no departure from it.'
      : `There ${departures.length === 1 ? 'is' : 'are'} ${plural(departures.length, 'departure')} from it.`,
    `The SHA-256 digest of its document is ${digest}.`,
  );
  const table = resultTable({ title: 'Departures from the plan', textColumns: 2 }, departures, [
    ['Topic', ({ topic }) => topic],
    ['Departure', ({ text }) => text],
  ]);
  const earlier = lockedPlans.read(analysis.study).slice(0, -1);
  const json = {
    ...plan,
    digest,
    interim: interim !== undefined,
    sample: sets.map(({ name, items, complete }) => ({ set: name, planned: items, complete })),
    departures,
    earlier: earlier.map((each) => ({ lockedAt: each.lockedAt, digest: digestOf(each), document: each.document })),
  };
  return { json, notice, summary, table };
}

export const planBlocks = ({ notice, summary, table }: NonNullable<ReturnType<typeof planStanding>>): ReportBlock[] => [
  ...cautions(notice),
  ...paragraphs(summary),
  table,
];

/** The same under the study's own settings. */
export const currentPlan = (study: Study) =>
  study.snapshot(() => planStanding({ study, rule: majorityRule.read(study), margin: verdictMargin.read(study) }));

/** A report with a methods section also quotes the plan. */
export function planReport(context: Analysis & { methods: boolean }): ReportPart {
  const standing = planStanding(context);
  if (!standing) return { json: { plan: null }, sections: [] };
  const quotation = context.methods ? paragraphs(...standing.json.document.trim().split('\n\n').slice(1)) : [];
  const { departures } = standing.json;
  const topics = andList(new Set(departures.map(({ topic }) => topic.toLowerCase())));
  const departed =
    departures.length > 0 &&
    `The study departs from its locked plan in ${plural(departures.length, 'way')} (${topics}). The methods say how.`;
  const blocks = [...planBlocks(standing), ...cautions(departed), fold('The plan', quotation)];
  return { json: { plan: standing.json }, sections: [{ title: 'The locked plan', place: 'Methods', blocks }] };
}
