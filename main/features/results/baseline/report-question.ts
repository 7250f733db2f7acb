import { agreementBlocks, facetAgreementBlocks } from '../../../../shared/analysis/agreement-report.ts';
import { agreementByFacet, agreementOf } from '../../../../shared/analysis/agreement.ts';
import { baselineOf, basisOf, gapOf, partsOf, rowsOfPart } from '../../../../shared/baseline/baseline.ts';
import { baselineBlocks, breakdownBlocks, SIMULATED_NOTICE } from '../../../../shared/baseline/blocks.ts';
import { compareRows, everyRowAgainst, type Scoring } from '../../../../shared/baseline/comparisons.ts';
import { samePlaces, type Scoresheet, scoreTable } from '../../../../shared/baseline/scoresheet.ts';
import {
  fold,
  markedIfInterim,
  paragraph,
  paragraphs,
  type ReportBlock,
  type ReportSection,
} from '../../../../shared/report.ts';
import { roundsTable } from '../../../../shared/rounds/agreement-table.ts';
import { describeLeftOut } from '../../../../shared/rounds/words.ts';
import { plural } from '../../../../shared/text.ts';
import { excludedRaters } from '../../../store/exclusions.ts';
import { pseudonymFinder } from '../../../store/raters.ts';
import { agreementByRound } from '../by-round.ts';
import { toldCredits } from '../counting.ts';
import { findingsOn } from '../findings.ts';
import { describeMarking } from '../marks.ts';
import { METRICS, metricWithId } from '../metrics.ts';
import type { ReportContext } from '../report-request.ts';
import { type DescribedQuestion, loadScope } from '../scope.ts';
import { byGroupReport } from './by-group.ts';
import { comparisonJson, detailsJson, gapJson, inEveryMetric, rowsJson } from './report-json.ts';
import { withoutGoldReport } from './without-gold-report.ts';

/** Breaks down by exposure, unless the items have a facet of this name. */
export const EXPOSURE = 'exposure';
const MOST_VALUES_UNASKED = 12;
/** Each of their values is one unit of resampling, so a breakdown by them is long and says little. */
const ONLY_IF_ASKED = ['cluster', 'family'];

/** The facets to break this question down by; null is exposure. */
function facetsFor(
  { facets, highestExposure, breakdowns }: DescribedQuestion,
  context: ReportContext,
): (string | null)[] {
  if (context.facets === null) {
    const readable = facets.filter(
      ({ name, values }) =>
        breakdowns.includes(name) && values.length <= MOST_VALUES_UNASKED && !ONLY_IF_ASKED.includes(name),
    );
    const byExposure = highestExposure > 0 && context.exposure === null;
    return [...readable.map(({ name }) => name), ...(byExposure ? [null] : [])];
  }
  return [...new Set(context.facets)].flatMap((wanted) => {
    if (facets.some(({ name }) => name === wanted)) return [wanted];
    return wanted === EXPOSURE ? [null] : [];
  });
}

/** The JSON has the figures in every metric, and the blocks in the first of `scorings`, which is the set's own. */
function panelReport(sheet: Scoresheet, scorings: readonly Scoring[], told?: (number | null)[]) {
  const baselines = scorings.map((scoring) => baselineOf(sheet, scoring));
  const own = baselines[0]!;
  const blocks = baselineBlocks(own, { charts: metricWithId(own.metric.id).charts?.(own), told });
  return { own, baselines, blocks, rows: inEveryMetric(baselines.map((each) => rowsJson(each.rows, each))) };
}

/** Beside people, a simulated panel is two more rows, with their gaps to the human majority. */
function simulatedBeside(people: Scoresheet, scorings: readonly Scoring[]) {
  const sheet = scoreTable(people.table, 'simulated', people.rule);
  if (!sheet.hasPanel) return { rows: [], blocks: [] };
  const { rows, blocks } = panelReport(sheet, scorings);
  const toPeople = scorings.map(({ metric }) =>
    [sheet.majority, sheet.individual].map((row) =>
      gapJson(gapOf(people, row, samePlaces(people), metric), basisOf(people, metric)),
    ),
  );
  return {
    rows: inEveryMetric(toPeople).map((gaps, at) => ({ ...rows[at], ...gaps })),
    blocks: [SIMULATED_NOTICE, ...blocks],
  };
}

function breakdownOf(whole: Scoresheet, facet: string | null, scorings: readonly Scoring[], context: ReportContext) {
  const parts = whole.rows.length > 0 ? partsOf(whole, facet, context.progress) : [];
  const scored = Array.from(parts, ({ value, sheet, places }) => {
    const lists = scorings.map(({ metric }) => rowsOfPart({ sheet, places }, metric));
    const baselines = inEveryMetric(lists.map((rows, at) => rowsJson(rows, basisOf(whole, scorings[at]!.metric))));
    return { json: { value, items: places.length, baselines }, rows: lists[0]!.map((row) => ({ ...row, value })) };
  });
  return {
    facet: facet ?? EXPOSURE,
    values: scored.map(({ json }) => json),
    rows: scored.flatMap(({ rows }) => rows),
    agreement: facet === null ? null : agreementByFacet(whole.table, whole.panel, facet, { seed: context.seed }),
  };
}

function describeExposure({ highestExposure }: DescribedQuestion, exposure: number | null): ReportBlock[] {
  if (exposure === null) return [];
  const when = exposure === 0 ? 'at first exposure' : `after meeting the cluster ${plural(exposure, 'time')} before`;
  const unknown =
    highestExposure < 0 ? ' That leaves none here, because the order of their work was not recorded.' : '';
  return [paragraph(`Only raters' answers given ${when} are counted.${unknown}`, 'caution')];
}

/** The full report has a topic on exclusions; a printed one would otherwise not say that there were any. */
function describeExclusions({ study, withExcluded }: ReportContext): ReportBlock[] {
  const { length } = excludedRaters(study);
  if (length === 0) return [];
  return [
    paragraph(
      `These figures ${withExcluded ? 'include' : 'leave out'} the study's ${plural(length, 'excluded rater')}.`,
      'caution',
    ),
  ];
}

/** Where a benchmark scores the question itself, it has no finding here, which puts its sections in the appendix. */
export function questionReport(question: DescribedQuestion, context: ReportContext, isScoredElsewhere: boolean) {
  const { study, rule, credit, seed, exposure, withExcluded } = context;
  const panel = question.panels[0] ?? 'human';
  const scope = { ...question, panel, exposure, withExcluded, where: [] };
  const table = loadScope(study, scope);
  const sheet = scoreTable(table, panel, rule);
  const sources = new Set([metricWithId(question.metric), ...(context.everyMetric ? METRICS : [])]);
  const scorings = Array.from(sources, ({ read }) => ({ metric: read(study, credit), margin: context.margin }));
  const told = toldCredits(study, scope);
  const { own, baselines, blocks, rows } = panelReport(sheet, scorings, told);
  const agreement = agreementOf(table, panel, { seed });
  const comparisons = compareRows(sheet, sheet.hasPanel ? everyRowAgainst(sheet.rows, sheet.majority.key) : [], own);
  const breakdowns = facetsFor(question, context).map((facet) => breakdownOf(sheet, facet, scorings, context));
  const simulated = question.panels.length > 1 ? simulatedBeside(sheet, scorings) : { rows: [], blocks: [] };
  const leftOut = paragraphs(describeLeftOut(question.rounds, question.withPilot));
  const counted = [...describeExposure(question, exposure), ...describeExclusions(context), ...leftOut];
  // Within a group, a round could be one person's answers.
  const byRound = question.kind === 'text' || question.group ? [] : agreementByRound(study, scope, seed);
  const withoutGold = withoutGoldReport(question, sheet, context.margin, counted);
  const byGroup = byGroupReport(question, own.metric, context);

  const json = {
    name: question.title,
    set: question.setName,
    question: question.questionName,
    metric: question.metric,
    interim: table.interim !== undefined,
    agreement: { panel: question.panels[0] ?? null, ...agreement },
    agreementByRound: byRound,
    panel: own.panel,
    toldD: told,
    baselines: [...rows, ...simulated.rows],
    withoutGold: withoutGold.json,
    byGroup: byGroup.json,
    ...detailsJson(baselines),
    comparisons: comparisons.map(comparisonJson),
    breakdowns: breakdowns.map((each) => ({
      facet: each.facet,
      values: each.values,
      agreement: each.agreement?.values ?? [],
    })),
  };

  const notices = [...(panel === 'simulated' ? [SIMULATED_NOTICE] : []), ...counted];
  const marking = paragraphs(question.kind === 'text' && describeMarking(study, question));
  const pseudonymFor = pseudonymFinder(study);
  const ofAgreement = [
    ...notices,
    ...agreementBlocks({
      ...agreement,
      pairs: agreement.pairs?.map((pair) => ({ ...pair, a: pseudonymFor(pair.a), b: pseudonymFor(pair.b) })),
    }),
    fold(
      'Breakdowns',
      breakdowns.flatMap((each) =>
        each.agreement && agreement.pairable > 0 ? facetAgreementBlocks(each.agreement) : [],
      ),
    ),
  ];
  const ofBaseline = [
    ...notices,
    ...marking,
    ...blocks,
    fold(
      'Breakdowns',
      breakdowns.flatMap((each) => breakdownBlocks(each.facet, each.rows, own)),
    ),
  ];
  const missing =
    question.hasGold || question.kind === 'text'
      ? 'no answer can be scored yet'
      : 'its items have no gold labels, and none has enough raters’ votes to take their place';
  // Said once for a set, and not again for each of its many questions.
  const noBaseline =
    withoutGold.sections.length === 0 &&
    (question.hasGold || question.kind === 'text' || question.title === question.setName)
      ? [paragraph(`There is no baseline, because ${missing}.`), ...leftOut, ...marking]
      : [];
  const { hasModels } = question;
  const found = isScoredElsewhere
    ? null
    : findingsOn(study, question, { scores: own, withoutGold: withoutGold.own, agreement, hasModels });
  const ofScores: ReportSection[] = [
    {
      title: `${question.title}: baseline`,
      blocks: sheet.rows.length > 0 ? ofBaseline : noBaseline,
      findings: found?.scores,
    },
    { title: `${question.title}: baseline of the simulated raters`, blocks: simulated.blocks },
    // The first is that of the question's own panel.
    ...withoutGold.sections.map((section, at) => (at === 0 ? { ...section, findings: found?.withoutGold } : section)),
  ];
  const onAgreement = {
    title: `${question.title}: agreement`,
    blocks: agreement.labels > 0 ? ofAgreement : [],
    findings: found?.agreement,
  };
  const sections: ReportSection[] = [
    ...(found?.agreementLeads ? [onAgreement, ...ofScores] : [...ofScores, onAgreement]),
    {
      title: `${question.title}: agreement by round`,
      blocks: byRound.some(({ items }) => items > 0) ? [roundsTable(byRound)] : [],
    },
    ...byGroup.sections,
  ];
  const hasBreakdowns = breakdowns.some((each) => each.rows.length > 0);
  const results = { question, sheet, baseline: own, told, agreement, withoutGold: withoutGold.own, hasBreakdowns };
  const marked = sections.map((section) => ({ ...section, blocks: markedIfInterim(section.blocks, table) }));
  return { json, results, sections: marked.filter((section) => section.blocks.length > 0) };
}

/** What a question's sections were written from. */
export type QuestionResults = ReturnType<typeof questionReport>['results'];
