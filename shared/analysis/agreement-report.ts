import { paragraph, type ReportBlock } from '../report.ts';
import { type Estimate, explainReason, formatEstimate, formatInterval, formatNumber } from '../statistics/estimate.ts';
import { formatCount } from '../text.ts';
import { type Agreement, COEFFICIENTS, type Coefficients, type FacetAgreement } from './agreement.ts';
import {
  describeResampling,
  describeSample,
  explainAgreement,
  formatOf,
  nameCoefficient,
  SHORT_NAMES,
} from './agreement-words.ts';

export const ALPHA_FIRST = ['krippendorff', ...COEFFICIENTS.filter((each) => each !== 'krippendorff')] as const;

/** The coefficients worth a column: not those that differing options rule out in every row. */
export const columnsFor = (rows: readonly Coefficients[]) =>
  ALPHA_FIRST.filter((name) => !(name === 'fleiss' || name === 'gwet') || rows.some(({ stratified }) => !stratified));

function valueAndInterval(estimate: Estimate, format: Parameters<typeof formatNumber>[1]): string[] {
  if (estimate.value === null) return ['undefined', explainReason(estimate.reason)];
  return [formatNumber(estimate.value, format), formatInterval(estimate, format) || 'none'];
}

function breakdown<Row extends Coefficients>(title: string, by: string, rows: Row[], name: (row: Row) => string) {
  const columns = columnsFor(rows);
  return {
    kind: 'table',
    title,
    header: [by, 'Items', 'Labels', ...columns.map((column) => SHORT_NAMES[column])],
    rows: rows.map((row) => [
      name(row),
      formatCount(row.items),
      formatCount(row.labels),
      ...columns.map((column) => formatEstimate(row[column], formatOf(column))),
    ]),
  } satisfies ReportBlock;
}

/** The same figures as the JSON, for reading. A terminal, which shows warnings apart, can leave them out. */
export function agreementBlocks(agreement: Agreement, { warnings = true } = {}): ReportBlock[] {
  const { cohen, shares, pairs = [], optionSets } = agreement;
  const rows = ALPHA_FIRST.map((name) => [
    nameCoefficient(name, agreement),
    ...valueAndInterval(agreement[name], formatOf(name)),
  ]);
  if (cohen) rows.push(["Cohen's kappa", ...valueAndInterval(cohen, { digits: 3 })]);
  const blocks: ReportBlock[] = [
    paragraph(describeSample(agreement)),
    { kind: 'table', title: 'Agreement', header: ['Coefficient', 'Value', '95% interval'], rows },
    paragraph(explainAgreement(agreement)),
  ];
  if (agreement.percent.value !== null) blocks.push(paragraph(describeResampling(agreement.resampling)));
  if (warnings) blocks.push(...agreement.warnings.map(paragraph));
  if (shares.length > 0) {
    blocks.push({
      kind: 'table',
      title: 'Label shares',
      header: ['Label', 'Count', 'Share'],
      rows: shares.map(({ label, count, share }) => [
        label,
        formatCount(count),
        formatEstimate(share, { percent: true }),
      ]),
    });
  }
  if (pairs.length > 1) {
    blocks.push({
      kind: 'table',
      title: 'Pairs of raters',
      header: ['Rater', 'With', 'Items', 'Percent', "Cohen's kappa"],
      textColumns: 2,
      rows: pairs.map((pair) => [
        pair.a,
        pair.b,
        formatCount(pair.items),
        formatEstimate(pair.percent, { percent: true }),
        formatEstimate(pair.cohen, { digits: 3 }),
      ]),
    });
  }
  if (optionSets)
    blocks.push(breakdown('Agreement by option set', 'Options', optionSets, ({ options }) => options.join(' / ')));
  return blocks;
}

export function facetAgreementBlocks({ facet, values }: FacetAgreement): ReportBlock[] {
  if (values.length === 0) return [];
  const table = breakdown(`Agreement by ${facet}`, facet, values, ({ value }) => value);
  const isStratified = values.some(({ stratified }) => stratified);
  return isStratified ? [table, paragraph('Where options differ between items, alpha is stratified.')] : [table];
}
