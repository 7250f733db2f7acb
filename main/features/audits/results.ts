import { correctScores } from '../../../shared/audit/correction.ts';
import { withPairs } from '../../../shared/audit/pairs/reading.ts';
import { hasMajority, readSheet, summariseJudge } from '../../../shared/audit/reading.ts';
import type { AuditView } from '../../../shared/audit/request.ts';
import { scaleFigures, scoredPairs } from '../../../shared/audit/scales.ts';
import { type AuditSheet, judgedRows } from '../../../shared/audit/sheet.ts';
import { PEOPLE, verdictOf } from '../../../shared/audit/source.ts';
import type { CriterionRow } from '../../../shared/audit/words.ts';
import type { ReportProgress } from '../../../shared/progress.ts';
import { formatCount, plural } from '../../../shared/text.ts';
import type { OpenAudit } from './open.ts';

type Part = Pick<AuditView, 'dimension' | 'where'>;

/** A judge need not have answered every criterion. */
const judgesOn = ({ judges, cases, dimension }: AuditSheet) =>
  judges.filter((judge) => cases.some((each) => verdictOf(each, judge, dimension)));

const isDrawnByVerdict = ({ audit }: OpenAudit) => audit.request.strata.some(({ by }) => by === 'verdict');

/** Whether a judge lacks verdicts on some cases, and most of those that it has are on the labelled ones. */
function hasSampleOnly(sheet: AuditSheet, judge: string): boolean {
  const judged = sheet.cases.filter((each) => verdictOf(each, judge, sheet.dimension)).length;
  return judged < sheet.cases.length && 2 * judgedRows(sheet, judge).length > judged;
}

const flatteryNote = (tried: readonly string[]) =>
  `Tried after the audit began: ${tried.join(', ')}. A judge or prompt that was tuned or picked on these labels is flattered by them. Confirm it on a new sample before you report it.`;

export function readingOf(
  open: OpenAudit,
  view: Part & Pick<AuditView, 'judge'>,
  seed: number,
  progress: ReportProgress,
) {
  const sheet = open.sheetOf(open.dimensionNamed(view.dimension), view.where);
  const present = judgesOn(sheet);
  const judges = [...new Set([view.judge ?? present[0] ?? open.judge, ...present])];
  const tried = open.tried.filter((name) => judges.includes(name));
  const onSampleOnly = tried.filter((judge) => hasSampleOnly(sheet, judge));
  const { focus, positionOf } = open.source;
  const reading = readSheet(
    { ...sheet, judges },
    { seed, epsilon: open.audit.request.epsilon, focus, positionOf },
    progress,
  );
  return {
    ...withPairs(
      reading,
      { ...sheet, onSampleOnly },
      { seed, byVerdict: isDrawnByVerdict(open), ownFamilies: open.ownFamilies },
    ),
    tried,
    notes: tried.length > 0 ? [...sheet.notes, flatteryNote(tried)] : sheet.notes,
  };
}

/** One judge on every criterion of a rubric that it answered. */
export function rubricOf(open: OpenAudit, view: Pick<AuditView, 'judge' | 'where'>, seed: number): CriterionRow[] {
  const { judge = open.judge, where } = view;
  return open.source.dimensions.flatMap((dimension) => {
    const sheet = open.sheetOf(dimension, where);
    if (!judgesOn(sheet).includes(judge)) return [];
    const summary = summariseJudge(sheet, judge, { seed, epsilon: open.audit.request.epsilon });
    return { ...summary, question: dimension.question.name, panel: sheet.panel, hasMajority: hasMajority(sheet) };
  });
}

/** For a judge that scores several scales: each beside the others, then all of their differences pooled. */
export function scalesOf(open: OpenAudit, where: Part['where'], seed: number) {
  const scales = open.source.dimensions.filter(({ values }) => values !== null);
  if (scales.length < 2) return [];
  const each = scales.map((dimension) => ({
    name: dimension.question.name,
    pairs: scoredPairs(judgedRows(open.sheetOf(dimension, where), open.judge), dimension),
  }));
  // The scores of one case are resampled together.
  const pooled = each.flatMap(({ pairs }) =>
    pairs.map((pair) => ({ ...pair, head: { ...pair.head, family: pair.head.family ?? pair.head.key } })),
  );
  return [...each, { name: 'All, pooled', pairs: pooled }].map(({ name, pairs }) => ({
    name,
    ...scaleFigures(pairs, { seed }),
  }));
}

/** What a judge's corrected scores cannot be taken for. */
function limitsOfCorrection({ tried }: OpenAudit, sheet: AuditSheet, judge: string): string[] {
  const judged = sheet.cases.filter((each) => verdictOf(each, judge, sheet.dimension)).length;
  const limits = [
    sheet.rows.length > 0 &&
      !hasMajority(sheet) &&
      'These scores are corrected to agreement with one rater. A single rater errs too, so their intervals can miss the score that a majority would give.',
    tried.includes(judge) &&
      judged < sheet.cases.length &&
      `${judge} has a verdict on only ${formatCount(judged)} of ${plural(sheet.cases.length, 'case')}, so these scores describe those alone.`,
  ];
  return limits.filter((limit) => limit !== false);
}

/** Null where the judge's labels make no score. */
export function correctionOf(open: OpenAudit, view: Part & { score: number; judge: string | null }, seed: number) {
  const dimension = open.dimensionNamed(view.dimension);
  const score = dimension.scores[view.score] ?? dimension.scores[0];
  if (!score) return null;
  const sheet = open.sheetOf(dimension, view.where);
  const correction = correctScores(sheet, view.judge ?? open.judge, score, { seed, byVerdict: isDrawnByVerdict(open) });
  const hasPeople = correction.models.some(({ model }) => model === PEOPLE);
  return {
    ...correction,
    gapTo: hasPeople ? 'people' : (open.source.referenceName?.() ?? 'people'),
    notes: sheet.notes,
    limits: limitsOfCorrection(open, sheet, correction.judge),
  };
}
