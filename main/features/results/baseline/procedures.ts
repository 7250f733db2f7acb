import { z } from 'zod';
import { countVotes, MajorityRule } from '../../../../shared/analysis/majority.ts';
import { MeasuredQuestion } from '../../../../shared/analysis/measured-question.ts';
import { baselineOf, basisOf, partsOf, rowsOfPart } from '../../../../shared/baseline/baseline.ts';
import { compareRows, everyRowAgainst, type Scoring } from '../../../../shared/baseline/comparisons.ts';
import { contrastOf } from '../../../../shared/baseline/contrast.ts';
import { scoredPlaces } from '../../../../shared/baseline/figures.ts';
import { curveItems } from '../../../../shared/baseline/majority-curve.ts';
import { ACCURACY, OUTCOMES } from '../../../../shared/baseline/metric.ts';
import { allPlaces, nameOf, placesWhere, samePlaces, scoreTable } from '../../../../shared/baseline/scoresheet.ts';
import { itemsWithoutGold, withoutGoldOf } from '../../../../shared/without-gold/without-gold.ts';
import type { Study } from '../../../store/study.ts';
import { saveMajorityRule } from '../../labelling/turns.ts';
import { NoInput, ownerCall, readingJob } from '../../procedure.ts';
import { describeMarking } from '../marks.ts';
import { toldCredits } from '../counting.ts';
import { metricOf, metricWithId } from '../metrics.ts';
import { loadScope, loadScoredItems, Scope } from '../scope.ts';
import { Credit, majorityRule, Margin, verdictMargin } from '../settings.ts';
import { byGroupOf } from './by-group.ts';

const Scored = z.object({
  rule: MajorityRule,
  /** In place of the set's own. */
  metric: z.string().optional(),
  credit: Credit.optional(),
  margin: Margin.optional(),
  seed: z.int().default(1),
});
type Scored = z.infer<typeof Scored>;

const OfScope = Scored.extend({ scope: Scope });
const RowKey = z.string().max(100);
const Pairs = z.array(z.tuple([RowKey, RowKey]).readonly()).max(2000);

const ItemsBehind = Scored.extend({
  scopes: z.array(Scope).max(2),
  /** Without a row: every item of `among`. */
  row: RowKey.optional(),
  /** Only items that are scored for this row too. */
  minus: RowKey.optional(),
  outcome: z.enum(OUTCOMES).optional(),
  among: z.enum(['same', 'all', 'curve']).default('same'),
});

/** Sets whose metrics differ are set side by side in accuracy. */
function scoringOf(study: Study, scopes: readonly Scope[], asked: Scored): Scoring {
  const { metric, credit, margin = verdictMargin.read(study) } = asked;
  if (metric !== undefined) return { metric: metricWithId(metric).read(study, credit), margin };
  const [first = ACCURACY, second = first] = scopes.map(({ setId }) => metricOf(study, setId, credit));
  return { metric: first.id === second.id ? first : ACCURACY, margin };
}

const load = (study: Study, { scope, ...asked }: z.infer<typeof OfScope>) => ({
  sheet: scoreTable(loadScope(study, scope), scope.panel, asked.rule),
  scoring: scoringOf(study, [scope], asked),
});

export const baselineProcedures = {
  majorityRule: ownerCall(NoInput, ({ study }) => majorityRule.read(study)),

  saveMajorityRule: ownerCall(MajorityRule, ({ study }, rule) => saveMajorityRule(study, rule)),

  verdictMargin: ownerCall(NoInput, ({ study }) => verdictMargin.read(study)),

  saveVerdictMargin: ownerCall(z.object({ margin: Margin }), ({ study }, { margin }) =>
    study.write(() => verdictMargin.write(study, margin)),
  ),

  scores: readingJob(OfScope, ({ study }, input) => {
    const { sheet, scoring } = load(study, input);
    return { ...baselineOf(sheet, scoring), seed: input.seed, told: toldCredits(study, input.scope) };
  }),

  /** A null facet is exposure. */
  scoreBreakdown: readingJob(OfScope.extend({ facet: z.string().nullable() }), ({ study, progress }, input) => {
    const { sheet: whole, scoring } = load(study, input);
    const parts = Array.from(partsOf(whole, input.facet, progress), ({ value, sheet, places }) => ({
      value,
      items: places.length,
      rows: rowsOfPart({ sheet, places }, scoring.metric),
    }));
    return { ...basisOf(whole, scoring.metric), facet: input.facet, parts };
  }),

  scoreContrast: readingJob(Scored.extend({ first: Scope, second: Scope }), ({ study }, { first, second, ...asked }) =>
    contrastOf(
      loadScoredItems(study, first, asked.rule),
      loadScoredItems(study, second, asked.rule),
      scoringOf(study, [first, second], asked).metric,
    ),
  ),

  /** Without pairs: every row against the first. */
  scoreComparisons: readingJob(OfScope.extend({ pairs: Pairs.nullable() }), ({ study }, input) => {
    const { sheet, scoring } = load(study, input);
    const pairs = input.pairs ?? everyRowAgainst(sheet.rows, sheet.rows[0]?.key ?? '');
    return {
      ...basisOf(sheet, scoring.metric),
      margin: scoring.margin,
      rows: sheet.rows.map(nameOf),
      comparisons: compareRows(sheet, pairs, scoring),
    };
  }),

  scoresWithoutGold: readingJob(OfScope, ({ study }, input) => {
    const { sheet, scoring } = load(study, input);
    return { result: withoutGoldOf(sheet, scoring.margin) };
  }),

  itemsWithoutGold: readingJob(OfScope.extend({ row: RowKey }), ({ study }, input) =>
    itemsWithoutGold(load(study, input).sheet, input.row),
  ),

  /** `question` is the questionnaire's. */
  figuresByGroup: readingJob(
    OfScope.extend({ question: z.string(), rule: MajorityRule.optional() }),
    ({ study }, { scope, question, rule = majorityRule.read(study), credit, seed }) =>
      byGroupOf(study, scope, { question, rule, metric: metricOf(study, scope.setId, credit), seed, isShared: false }),
  ),

  itemsOfPanel: readingJob(Scope, ({ study }, scope) => {
    const table = loadScope(study, scope);
    return table.items.filter((item) => countVotes(table, item, scope.panel).total > 0).map(({ head }) => head.id);
  }),

  describeMarking: readingJob(MeasuredQuestion, ({ study }, question) => describeMarking(study, question)),

  scoredItems: readingJob(ItemsBehind, ({ study }, { scopes, outcome, among, ...asked }) => {
    const { metric } = scoringOf(study, scopes, asked);
    const ids = scopes.flatMap((scope) => {
      const { sheet } = loadScoredItems(study, scope, asked.rule);
      const pool = { same: samePlaces, all: allPlaces, curve: () => curveItems(sheet).places }[among](sheet);
      let places: readonly number[] = placesWhere(sheet, scope.where, pool);
      const [row, minus] = [asked.row, asked.minus].map((wanted) => sheet.rows.find(({ key }) => key === wanted));
      if (row && outcome) places = places.filter((place) => row[outcome][place]! > 0);
      else if (asked.row !== undefined) places = row ? scoredPlaces({ sheet, places, row, minus }, metric) : [];
      return places.map((place) => sheet.table.items[place]!.head.id);
    });
    return [...new Set(ids)];
  }),
};
