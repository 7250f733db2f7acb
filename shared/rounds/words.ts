import { firstVotesOf } from '../analysis/stop-early.ts';
import { formatNumber } from '../statistics/estimate.ts';
import { andList, formatCount, plural } from '../text.ts';
import type { Sample } from './inclusion.ts';
import type { RoundKind } from './request.ts';

/** "at random", or "in equal shares by gold label and bias". */
export function describeDesign(balancedBy: readonly string[] | null): string {
  const names = (balancedBy ?? []).map((facet) =>
    facet.replace(/^gold$/, 'gold label').replace(/^gold:/, 'the gold of '),
  );
  return names.length > 0 ? `in equal shares by ${andList(names)}` : 'at random';
}

/** Null where unequal chances cost next to nothing. */
export function describeCost({ labels, labelsIfRandom }: { labels: number; labelsIfRandom: number }): string | null {
  if (labels <= 1.05 * labelsIfRandom) return null;
  return (
    `The items have unequal chances, which takes ${formatNumber(labels / labelsIfRandom, { digits: 1 })} times the labels: ` +
    `these ${formatCount(labels)} say as much about the whole set as about ${formatCount(labelsIfRandom)} would with equal chances.`
  );
}

/** For a figure that is not weighted back. Empty where every item had the same chance, and so needs no weights. */
export const describeUnweighted = (sample: Sample | null): string[] =>
  sample?.isUnequal
    ? [
        'The items were drawn with unequal chances and are not weighted here, so this describes the items drawn, not the whole set.',
      ]
    : [];

export const nameRound = (id: number, kind: RoundKind): string => `Round ${id}${kind === 'main' ? '' : ` (${kind})`}`;

/** "version 1", or "versions 1 and 2, and some not recorded". Empty for none. */
export function describeVersions(versions: readonly (number | null)[]): string {
  const known = versions.filter((version) => version !== null).map(String);
  if (known.length === 0) return versions.length > 0 ? 'not recorded' : '';
  const unknown = known.length < versions.length ? ', and some not recorded' : '';
  return `version${known.length > 1 ? 's' : ''} ${andList(known)}${unknown}`;
}

export interface Saving {
  /** Items whose majority is settled. */
  settled: number;
  /** Of the answers planned for those, the ones that nobody was asked for. */
  saved: number;
  planned: number;
}

export const describeSaving = ({ settled, saved, planned }: Saving): string =>
  settled === 0
    ? 'No item is settled yet.'
    : `Stopping early saved ${formatCount(saved)} of the ${plural(planned, 'answer')} planned for ${plural(settled, 'settled item')} (${formatNumber(saved / planned, { percent: true, digits: 0 })}).`;

/** Null where the usual figures leave no round out. */
export function describeLeftOut(rounds: readonly { id: number; kind: RoundKind }[], withPilot = false): string | null {
  const namesOf = (wanted: RoundKind) =>
    andList(rounds.flatMap(({ id, kind }) => (kind === wanted ? [`round ${id}`] : [])));
  const [pilots, withdrawn] = [namesOf('pilot'), namesOf('withdrawn')];
  const said = [
    pilots && `These figures ${withPilot ? 'include' : 'leave out'} the pilot (${pilots}).`,
    withdrawn && `What was withdrawn (${withdrawn}) is left out.`,
  ];
  return said.filter(Boolean).join(' ') || null;
}

export function describeStopping(planned: number): string {
  const first = firstVotesOf(planned);
  return first < planned
    ? `The first ${first} raters of an item are always asked, and the others only while they could change its majority.`
    : 'With fewer than 3 answers an item, stopping early saves none.';
}

/** Null where no item is left out for having been met. */
export const describeMet = (items: number): string | null =>
  items === 0
    ? null
    : `These raters met ${plural(items, 'item')} in a pilot or a withdrawn round, and nobody gets an item twice. The sample stands for those too; to label them again, add other raters.`;
