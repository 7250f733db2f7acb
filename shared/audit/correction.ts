import { areAllEqual } from '../analysis/weights.ts';
import { seededRandom } from '../random.ts';
import { type BootstrapOptions, limitsOf } from '../statistics/bootstrap.ts';
import { type Estimate, undefinedBecause } from '../statistics/estimate.ts';
import { sumOf } from '../sums.ts';
import { compareNaturally } from '../text.ts';
import { aroundEstimate, type CheckedCase, type Corrected, correctModel, type Method } from './correct.ts';
import { type JudgedModel, judgedScores, type Resampled } from './judged-scores.ts';
import { headlineOf, LEAST_LABELS } from './reading.ts';
import { type AuditSheet, judgedRows, type Row } from './sheet.ts';
import { type Case, type Measure, PEOPLE, type Score } from './source.ts';
import { plain, type Range, weightedMean } from './weighted.ts';

function checkOf({ weight, votes, majority, candidates }: Row, { labels, values }: Measure, score: Score): CheckedCase {
  const given = values
    ? votes.map(({ label }) => label).filter((label) => labels.includes(label))
    : majority === null
      ? []
      : [majority];
  if (given.length > 0) {
    const earned = sumOf(given, (label) => score.earns(label)) / given.length;
    return { weight, earned, least: earned, most: earned };
  }
  const possible = candidates.map((label) => score.earns(label));
  return { weight, earned: null, least: Math.min(...possible), most: Math.max(...possible) };
}

/** PPI++ needs each of the model's cases to have had the same chance of being labelled, whatever its verdict. */
export function methodFor({ cases }: JudgedModel, checks: ReadonlyMap<Case, CheckedCase>, byVerdict: boolean): Method {
  const weights = cases.flatMap(({ head }) => checks.get(head)?.weight ?? []);
  return !byVerdict && areAllEqual(weights) ? 'ppi' : 'stratified';
}

/** The score from people's labels alone. It needs no judge, so it stands even where the judge is no help. */
function byPeopleAlone(
  { cases }: JudgedModel,
  checks: ReadonlyMap<Case, CheckedCase>,
  range: Range | null,
  options: BootstrapOptions,
) {
  const rows = cases.flatMap(({ head, weight }) => {
    const check = checks.get(head);
    return check && check.earned !== null ? [{ head, weight: weight * check.weight, earned: check.earned }] : [];
  });
  const isEnough = rows.length >= LEAST_LABELS || cases.every(({ head }) => checks.has(head));
  return isEnough ? weightedMean(rows, ({ earned }) => earned, options, range) : undefinedBecause('too_few_labels');
}

function minus(a: Resampled, b: Resampled): Resampled {
  const replicates = a.replicates.map((replicate, at) => replicate - b.replicates[at]!);
  if (a.estimate.value === null) return a;
  if (b.estimate.value === null) return b;
  return { estimate: { value: a.estimate.value - b.estimate.value, low: null, high: null }, replicates };
}

type Scored = JudgedModel & { corrected: Corrected };

/** How far unresolved cases could move a corrected figure. */
const slackOf = ({ corrected: { bounds, estimate } }: Scored) =>
  bounds && estimate.value !== null ? Math.max(bounds.high - estimate.value, estimate.value - bounds.low) : 0;

function correctedDifference({ estimate, replicates }: Resampled, units: number, slack: number): Estimate {
  return estimate.value === null ? estimate : aroundEstimate(estimate.value, replicates, units, [slack, slack]);
}

/** To people's own row if they were judged too, and else to their reference scores on the same items. */
function gapOf(
  model: Scored,
  people: Scored | undefined,
  units: number,
): { judged: Estimate; corrected: Estimate } | null {
  if (model === people) return null;
  if (people) {
    const { estimate, replicates } = minus(model.judged, people.judged);
    return {
      judged: plain({ value: estimate.value!, ...limitsOf(replicates, units) }),
      corrected: correctedDifference(minus(model.corrected, people.corrected), units, slackOf(model) + slackOf(people)),
    };
  }
  if (model.gap.estimate.value === null) return null;
  const moved = minus(model.corrected, minus(model.judged, model.gap));
  return { judged: model.gap.estimate, corrected: correctedDifference(moved, units, slackOf(model)) };
}

function haveSameFamilies(models: readonly JudgedModel[]): boolean {
  const families = models.map(({ cases }) => new Set(cases.map(({ head }) => head.family)));
  return families.every((own) => own.symmetricDifference(families[0]!).size === 0);
}

export interface CorrectionOptions extends BootstrapOptions {
  /** Whether the sample was stratified by verdict. */
  byVerdict: boolean;
}

/** Each model's score as judged and as corrected, whether or not the judge is any good. */
export function correctEach(
  sheet: Pick<AuditSheet, 'cases' | 'rows' | 'measure' | 'dimension'>,
  judge: string,
  score: Score,
  options: CorrectionOptions,
) {
  const scores = judgedScores(sheet, judge, score, options);
  const checks = new Map(sheet.rows.map((row) => [row.head, checkOf(row, sheet.measure, score)]));
  const models = scores.models.map((model) => {
    const method = methodFor(model, checks, options.byVerdict);
    const random = seededRandom(options.seed, 'correct', model.model + (model.setting ?? ''));
    return { ...model, method, corrected: correctModel(model, scores, checks, method, random) };
  });
  return { scores: { ...scores, models }, checks };
}

/** Each model's score as judged and as corrected, best first in each setting, and the pairs that change places. */
export function correctScores(sheet: AuditSheet, judge: string, score: Score, options: CorrectionOptions) {
  const { scores, checks } = correctEach(sheet, judge, score, options);
  const { finding } = headlineOf(judgedRows(sheet, judge), sheet, options);
  const sign = score.lowerIsBetter ? -1 : 1;
  const lead = (a: Estimate, b: Estimate) => (a.value === null || b.value === null ? 0 : sign * (a.value - b.value));

  const models = scores.models
    .map((model) => {
      const withheld = { ...model.corrected, estimate: undefinedBecause('no_better_than_chance'), bounds: null };
      return finding === 'no_better_than_chance' ? { ...model, corrected: withheld } : model;
    })
    .sort((a, b) => compareNaturally(a.setting ?? '', b.setting ?? '') || lead(b.judged.estimate, a.judged.estimate));
  const settings = Map.groupBy(models, ({ setting }) => setting);
  const peersOf = ({ setting }: Scored) => settings.get(setting)!;
  const isRanked = (model: Scored) => peersOf(model).every(({ corrected }) => corrected.estimate.value !== null);
  const rankOf = (model: Scored, side: 'judged' | 'corrected') =>
    1 + peersOf(model).filter((other) => lead(other[side].estimate, model[side].estimate) > 1e-9).length;

  return {
    judge,
    finding,
    panel: sheet.panel,
    sameFamilies: [...settings.values()].every(haveSameFamilies),
    score: { name: score.name, format: score.format, byPeople: score.byPeople ?? null },
    models: models.map((model) => ({
      model: model.model,
      setting: model.setting,
      cases: model.cases.length,
      labelled: model.corrected.labelled,
      method: model.method,
      judged: model.judged.estimate,
      corrected: model.corrected.estimate,
      bounds: model.corrected.bounds,
      peopleAlone: byPeopleAlone(model, checks, sheet.measure.values ? null : scores.range, options),
      rank: { judged: rankOf(model, 'judged'), corrected: isRanked(model) ? rankOf(model, 'corrected') : null },
      gap: gapOf(
        model,
        peersOf(model).find((each) => each.model === PEOPLE),
        scores.units,
      ),
    })),
    swaps: models.flatMap((fell) =>
      peersOf(fell)
        .filter(
          (rose) =>
            lead(fell.judged.estimate, rose.judged.estimate) > 1e-9 &&
            lead(rose.corrected.estimate, fell.corrected.estimate) > 1e-9,
        )
        .map((rose) => ({
          rose: rose.model,
          fell: fell.model,
          setting: fell.setting,
          difference: correctedDifference(
            minus(rose.corrected, fell.corrected),
            scores.units,
            slackOf(rose) + slackOf(fell),
          ),
        })),
    ),
  };
}
export type Correction = ReturnType<typeof correctScores>;
