import { z } from 'zod';
import {
  atExposure,
  JUDGED_CORRECT,
  JUDGED_WRONG,
  keepItems,
  type LabelTable,
  panelsOf,
} from '../../../shared/analysis/label-table.ts';
import type { MajorityRule } from '../../../shared/analysis/majority.ts';
import { MeasuredQuestion, measuredQuestions } from '../../../shared/analysis/measured-question.ts';
import { placesWhere, type ScoredItems, scoreTable } from '../../../shared/baseline/scoresheet.ts';
import {
  compareFacetValues,
  countFacets,
  FacetFilter,
  facetValue,
  MOST_VALUES_COMPARED,
} from '../../../shared/nouns/item.ts';
import { asksPair, writersOf } from '../../../shared/nouns/pair.ts';
import { Panel } from '../../../shared/nouns/rater.ts';
import { RaterGroup } from '../../../shared/people/groups.ts';
import { drawsFrom } from '../../../shared/rounds/request.ts';
import { excludedRaters } from '../../store/exclusions.ts';
import { listRounds } from '../../store/rounds.ts';
import { getSet, listOrdinarySets } from '../../store/sets.ts';
import type { Study } from '../../store/study.ts';
import { canBeMarked } from '../../store/written-answers.ts';
import type { Counting } from './counting.ts';
import { groupFinder } from './groups.ts';
import { loadLabelTable } from './label-tables.ts';
import { metricIdOf } from './metrics.ts';

/** Which answers a result is about. */
export const Scope = MeasuredQuestion.extend({
  panel: Panel,
  /** Only items with these facet values. */
  where: z.array(FacetFilter).default([]),
  /** Only answers given after meeting the item's cluster this many times; 0 is first exposures alone. */
  exposure: z.int().min(0).nullable().default(null),
  withExcluded: z.boolean().optional(),
  withPilot: z.boolean().optional(),
  group: RaterGroup.optional(),
});
export type Scope = z.infer<typeof Scope>;

export function loadScope(study: Study, scope: Scope): LabelTable {
  const table = keepItems(loadLabelTable(study, scope, scope), ({ head }) =>
    scope.where.every(({ facet, value }) => facetValue(head, facet) === value),
  );
  return scope.exposure === null ? table : atExposure(table, scope.exposure);
}

/** The panel's items are found in the whole set, so that a part which it never saw does not pass for shared. */
export function loadScoredItems(study: Study, scope: Scope, rule: MajorityRule): ScoredItems {
  const sheet = scoreTable(loadScope(study, { ...scope, where: [] }), scope.panel, rule);
  return { sheet, places: placesWhere(sheet, scope.where) };
}

/**
 * Whether a breakdown could say anything. It cannot where the facet has one value, or hundreds, or another on every item. Nor can
 * one by gold label, where options differ by item and so a label means something else on each.
 */
function isWorthBreakdown({ items }: LabelTable, facet: string, values: number): boolean {
  if (values < 2 || values === items.length || values > MOST_VALUES_COMPARED) return false;
  if (facet !== 'gold') return true;
  const lists = new Set(items.map(({ options }) => options));
  return new Set(lists.values().map((options) => JSON.stringify(options.toSorted()))).size === 1;
}

/** The questions that the ordinary results cover, with what each can be broken down by. */
export function describeQuestions(study: Study, counting: Counting) {
  const ordinarySets = listOrdinarySets(study);
  const hasExcluded = excludedRaters(study).length > 0;
  const rounds = listRounds(study);
  const groupingsOf = groupFinder(study);
  const questions = ordinarySets
    .flatMap(measuredQuestions)
    .filter((measured) => measured.kind !== 'text' || canBeMarked(study, measured));
  return questions.map((measured) => {
    const table = loadLabelTable(study, measured, counting);
    const heads = table.items.map(({ head }) => head);
    const facets = [...countFacets(heads)];
    return {
      ...measured,
      /** A scope that is made from this question counts the same answers. */
      group: counting.group,
      withPilot: counting.withPilot,
      /** The rounds that drew from its set. */
      rounds: rounds.flatMap(({ id, kind, request }) => (drawsFrom(request, measured.setId) ? [{ id, kind }] : [])),
      groupings: groupingsOf(table.raters),
      metric: metricIdOf(study, getSet(study, measured.setId), heads),
      level: table.level,
      hasExcluded,
      panels: panelsOf(table),
      hasModels: table.raters.some(({ kind }) => kind === 'model'),
      hasGold: table.items.some(({ gold }) => gold !== null),
      /** Whether it asks which of two texts wins, of items that say who wrote them. */
      comparesWriters:
        getSet(study, measured.setId).questions.some((each) => each.id === measured.question && asksPair(each)) &&
        heads.some((head) => !writersOf(head).includes(null)),
      hasVerdicts: table.code.includes(JUDGED_CORRECT) || table.code.includes(JUDGED_WRONG),
      /** Whether some item that was answered has no gold, and so only other people to be set against. */
      lacksGold: table.form !== 'text' && table.items.some(({ gold, start, end }) => gold === null && end > start),
      /** -1 where no order of work was recorded. */
      highestExposure: table.exposure.reduce((most, exposure) => Math.max(most, exposure), -1),
      breakdowns: facets.flatMap(([name, { size }]) => (isWorthBreakdown(table, name, size) ? [name] : [])),
      facets: facets.map(([name, counts]) => ({
        name,
        values: [...counts.keys()].sort(compareFacetValues),
      })),
    };
  });
}
export type DescribedQuestion = ReturnType<typeof describeQuestions>[number];
