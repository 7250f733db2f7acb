import { numberIn } from '../../../shared/analysis/panel-ratings.ts';
import { type Measure, valuesOf } from '../../../shared/audit/source.ts';
import { UserError } from '../../../shared/errors.ts';
import { statedLevel } from '../../../shared/import-settings.ts';
import { ABSTAIN_LABEL } from '../../../shared/nouns/answer.ts';
import { labelIdentity, lookAlikes, meansAbstained } from '../../../shared/tables/labels.ts';
import { compareNaturally, compareText, quoted } from '../../../shared/text.ts';
import type { JoinedItem, JoinSettings } from './file-labels.ts';

/** How labels are told apart: as everywhere, except that options which differ only in case or spacing stay different. */
export function identitiesAmong(lists: Iterable<readonly string[]>) {
  const exact = new Set([...lists].flatMap((list) => lookAlikes(list).flat()));
  const identityOf = (label: string) =>
    exact.has(label) ? `=${label}` : meansAbstained(label) ? ABSTAIN_LABEL : labelIdentity(label);
  function distinct(labels: Iterable<string>): Map<string | number, string> {
    const byIdentity = new Map<string | number, string>();
    for (const label of new Set(labels))
      if (!byIdentity.has(identityOf(label))) byIdentity.set(identityOf(label), label);
    return byIdentity;
  }
  return { identityOf, distinct };
}

type Identities = ReturnType<typeof identitiesAmong>;

export function labelsGiven(items: readonly JoinedItem[], isWanted: (rater: string) => boolean): string[] {
  const all = items.flatMap(({ labels }) =>
    [...labels].flatMap(([rater, { given }]) => (isWanted(rater) ? given : [])),
  );
  return [...new Set(all)].sort(compareText);
}

export function measureOf(
  items: readonly JoinedItem[],
  { ofPeople, ofJudges }: Record<'ofPeople' | 'ofJudges', readonly string[]>,
  settings: JoinSettings,
  { distinct }: Identities,
): Measure {
  const { order } = settings;
  const level = statedLevel(settings) ?? 'nominal';
  const seen = [...distinct([...ofPeople, ...ofJudges]).values()];
  if (level === 'nominal') {
    const lists = [...new Set(items.flatMap(({ options }) => (options ? [options] : [])))];
    const declared = order ?? [...distinct(lists.flat()).values()];
    const listed =
      order || items.every(({ options }) => options) ? declared : [...declared, ...seen.toSorted(compareNaturally)];
    const labels = [...distinct([...listed, ...seen.filter(meansAbstained)]).values()];
    return { labels, values: null, optionsDiffer: !order && lists.some(({ length }) => length < declared.length) };
  }
  if (order) return { labels: order, values: valuesOf(order) };
  const text = ofPeople.find((label) => numberIn(label) === null && !meansAbstained(label));
  if (text !== undefined)
    throw new UserError(
      'bad-input',
      `The label ${quoted(text)} is not a number. Give the scale, lowest first, as --order low,medium,high.`,
    );
  const labels = seen.filter((label) => numberIn(label) !== null).sort((a, b) => Number(a) - Number(b));
  return { labels, values: valuesOf(labels) };
}
