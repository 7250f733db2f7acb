import { cautions, type ChartBlock, findings, fold, method, paragraphs, type ReportBlock } from '../report.ts';
import { formatCount, plural } from '../text.ts';
import { type compareAggregations, REFITS } from './aggregation.ts';
import {
  aggregationTables,
  type AgreementLink,
  coefficientRows,
  coefficientsTable,
  facetTable,
  isSharedList,
  optionSetsTable,
  PAIRABLE,
  pairsTable,
  sharesTable,
} from './agreement-tables.ts';
import { describeResampling, explainAgreement } from './agreement-words.ts';
import type { Agreement, FacetAgreement } from './agreement.ts';
import { extentOf } from './chart-style.ts';
import type { Coefficients } from './coefficients.ts';
import { intervalChart } from './intervals.ts';
import { describeRule, type MajorityRule } from './majority.ts';
import { ONLY_FIRST_VOTES } from './stop-early.ts';

type Blocks = ReportBlock<AgreementLink>[];

const MEANINGS =
  'Percent agreement is how often two raters of an item give the same label. The other coefficients take away the agreement that chance would give: 0 is chance, and 1 is perfect. ' +
  "Alpha, Fleiss' kappa and Gwet's AC1 judge chance from how often each label was used, and Randolph's kappa from the number of options.";

function coefficientsChart(agreement: Agreement): ChartBlock<AgreementLink>[] {
  const rows = coefficientRows(agreement).flatMap(([name, estimate, { percent }]) =>
    percent || estimate.value === null ? [] : [{ name: name.replace(/ \(.*|, .*/, ''), kind: 'coefficient', estimate }],
  );
  if (rows.length === 0) return [];
  const least = Math.min(0, ...rows.flatMap(({ estimate }) => extentOf(estimate)));
  const marks = [{ label: 'Usual bar for alpha', value: 0.8 }];
  const options: ChartBlock<AgreementLink>['options'] = (width, open) =>
    intervalChart(
      rows.map((row) => ({ ...row, open: open && (() => open(PAIRABLE)) })),
      { axis: '0 is chance and 1 is perfect, with 95% intervals', domain: [least, 1], format: { digits: 3 }, marks },
      width,
    );
  return [{ kind: 'chart', title: 'Agreement beyond chance', options }];
}

/** The cautions that apply to some of a table's rows. */
function rowCautions(rows: readonly Coefficients[]): Blocks {
  const warned = Map.groupBy(
    rows.flatMap(({ warnings }) => warnings),
    (warning) => warning,
  );
  return paragraphs(
    ...Array.from(warned, ([warning, { length }]) => `In ${length} of ${plural(rows.length, 'row')}: ${warning}`),
  );
}

/** A terminal, which shows warnings apart, can leave them out. */
export function agreementBlocks(agreement: Agreement, { warnings = true } = {}): Blocks {
  const { percent, resampling, pairs = [], optionSets = [] } = agreement;
  return [
    ...findings(explainAgreement(agreement).full),
    ...(warnings ? cautions(...agreement.warnings) : []),
    ...coefficientsChart(agreement),
    coefficientsTable(agreement),
    method(
      MEANINGS,
      agreement.firstVotesOnly && ONLY_FIRST_VOTES,
      percent.value !== null && percent.low !== null && describeResampling(resampling),
    ),
    fold('How often each label was given', [sharesTable(agreement)]),
    fold('Pairs of raters', [pairsTable(pairs.length > 1 ? pairs : [])]),
    fold('By list of options', [optionSetsTable(agreement), ...rowCautions(optionSets.filter(isSharedList))]),
  ];
}

export function facetAgreementBlocks(byFacet: FacetAgreement): Blocks {
  const isStratified = byFacet.values.some(({ stratified }) => stratified);
  return [
    facetTable(byFacet),
    ...paragraphs(isStratified && 'Where options differ between items, alpha is stratified.'),
    ...rowCautions(byFacet.values),
  ];
}

type Aggregations = Omit<ReturnType<typeof compareAggregations>, 'differing'> & {
  rule: MajorityRule;
  differing: { itemIds: number[] };
  brokenTies: number;
};

export function aggregationBlocks(compared: Aggregations): Blocks {
  const { items, fits, rule, differing, brokenTies, classShares, warnings } = compared;
  if (compared.hasUnnamed)
    return findings(
      'Dawid-Skene cannot be fitted, because it learns each rater’s mistakes, and the file does not say who gave each label.',
    );
  if (compared.unsuited) return findings(compared.unsuited);
  const hasRefits = classShares.some(({ share }) => share.value !== null && share.low !== null);
  return [
    ...findings(
      differing.itemIds.length === 0
        ? `Dawid-Skene and the majority give the same label on all ${plural(items, 'item')}.`
        : `Dawid-Skene and the majority differ on ${formatCount(differing.itemIds.length)} of ${plural(items, 'item')}.${brokenTies > 0 ? ` The vote was tied on ${formatCount(brokenTies)} of those.` : ''}`,
    ),
    ...cautions(...warnings),
    ...aggregationTables(compared),
    fold(
      'How Dawid-Skene is computed',
      paragraphs(
        'A majority counts every vote alike. Dawid-Skene learns each rater’s mistakes, without seeing the gold, and weighs their votes by them.',
        `${describeRule(rule)} A tie does not match the gold. Intervals on matches hold the fit fixed.`,
        fits > 1 && `Each of the ${fits} lists of options is fitted apart.`,
        hasRefits && `Intervals on shares come from ${REFITS} refits.`,
      ),
    ),
  ];
}
