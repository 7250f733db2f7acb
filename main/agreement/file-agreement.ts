import { basename } from 'node:path';
import { type Agreement, agreementOf, COEFFICIENTS } from '../../shared/analysis/agreement.ts';
import type { LabelTable } from '../../shared/analysis/label-table.ts';
import { numberIn } from '../../shared/analysis/panel-ratings.ts';
import type { RaterKind } from '../../shared/nouns/rater.ts';
import type { Level } from '../../shared/statistics/alpha.ts';
import { undefinedBecause } from '../../shared/statistics/estimate.ts';
import { foldLabel, plural, quotedList } from '../../shared/text.ts';
import { readDocument } from '../files/document.ts';
import { labelsFromTable, type TableSettings } from './labels-from-table.ts';

export type FileAgreement = Agreement & { raterKind: RaterKind };

const KINDS_BY_PREFERENCE = ['human', 'simulated', 'model'] as const;
const PLACEHOLDER = /^(n\/?a|nan|null|none|-+|\?|\.)$/i;

/** Labels are taken exactly as written, which is not always what was meant. */
function labelWarnings({ items }: LabelTable): string[] {
  const labels = [...new Set(items.map(({ options }) => options))].flat().filter((label) => numberIn(label) === null);
  const distinct = [...new Set(labels)];
  const variants = [...Map.groupBy(distinct, foldLabel).values()].filter((group) => group.length > 1).flat();
  const placeholders = distinct.filter((label) => PLACEHOLDER.test(label));
  const warnings = [];
  if (variants.length > 0) {
    warnings.push(
      `${quotedList(variants)} differ only in case, and count as different labels. To merge them, list each label once in --order.`,
    );
  }
  if (placeholders.length > 0) {
    warnings.push(`${quotedList(placeholders)} counts as a label. Leave the cell blank where an item was not rated.`);
  }
  return warnings;
}

/** Agreement among a file's people; with none, among its simulated raters, or else its models. */
export async function agreementOfFile(
  path: string,
  settings: TableSettings & { level: Level; seed: number },
): Promise<FileAgreement> {
  const name = basename(path);
  const { table, problem } = labelsFromTable(name, (await readDocument({ name, path })).table(), settings);
  const raterKind = KINDS_BY_PREFERENCE.find((each) => table.raters.some(({ kind }) => kind === each)) ?? 'human';
  const agreement = agreementOf(table, raterKind, { level: settings.level, seed: settings.seed });

  if (problem) {
    const none = undefinedBecause(problem.reason);
    const { optionSets: _, cohen, pairs, ...counts } = agreement;
    return {
      ...counts,
      ...Object.fromEntries(COEFFICIENTS.map((coefficient) => [coefficient, none])),
      ...(cohen && { cohen: none }),
      ...(pairs && { pairs: pairs.map((pair) => ({ ...pair, percent: none, cohen: none })) }),
      shares: [],
      warnings: [problem.message],
      raterKind,
    };
  }

  const warnings = [...(settings.order ? [] : labelWarnings(table)), ...agreement.warnings];
  const others = table.raters.filter(({ kind }) => kind !== raterKind).length;
  if (others > 0)
    warnings.unshift(`Only the ${raterKind} raters are compared, leaving out ${plural(others, 'other')}.`);
  if (agreement.krippendorff.value === null && agreement.krippendorff.reason === 'needs_order') {
    warnings.unshift(
      `${name} has labels that are not numbers. Give their scale, lowest first, as --order low,medium,high.`,
    );
  }
  return { ...agreement, warnings, raterKind };
}
