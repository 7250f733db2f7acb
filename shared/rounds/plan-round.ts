import { firstVotesOf } from '../analysis/stop-early.ts';
import type { ItemHead } from '../nouns/item.ts';
import { seededRandom } from '../random.ts';
import { sumOf } from '../sums.ts';
import { formatCount, plural, quoted } from '../text.ts';
import { assignItems, type Candidate, kindsOf } from './assign.ts';
import type { RoundRequest } from './request.ts';
import { familyOf } from './families.ts';
import { selectAtRandom, selectBalanced, type SelectedItem } from './select.ts';

export interface RoundPool {
  /** For each set of the request: its items that no round has taken. */
  sets: { setId: number; name: string; items: ItemHead[] }[];
  /** Items that earlier rounds took. */
  drawnBefore: ItemHead[];
  raters: Candidate[];
}

export interface RoundPlan {
  selected: SelectedItem[];
  /** Why the round cannot be drawn. */
  problem: string | null;
  /** Each alone would make it possible. */
  remedies: Remedy[];
  ratersNeeded: number;
  work: Map<number, ItemHead[]>;
}

export type Remedy =
  | { kind: 'add-raters'; count: number }
  | { kind: 'fewer-answers'; answersPerItem: number }
  | { kind: 'fewer-items'; sets: RoundRequest['sets'] };

function select(request: RoundRequest, pool: RoundPool): SelectedItem[] {
  const sizeOf = (setId: number) => request.sets.find((set) => set.setId === setId)?.size ?? 0;
  const sets = pool.sets.map(({ setId, items }) => ({ items, size: sizeOf(setId) }));
  const { balanceBy, seed } = request;
  if (balanceBy.length > 0) return selectBalanced(sets, pool.drawnBefore, balanceBy, seededRandom(seed, 'select'));
  // A second round with the same seed must not repeat the first one's luck.
  return selectAtRandom(sets, pool.drawnBefore, request, seededRandom(seed, 'select', pool.drawnBefore.length));
}

/** The items that must go to different raters (a family; if that is relaxed, one item), and how many raters are barred. */
function groupsOf(request: RoundRequest, { raters }: RoundPool, selected: readonly SelectedItem[]) {
  const { relaxFamilies } = request;
  return Array.from(
    Map.groupBy(selected, ({ item }) => (relaxFamilies ? item.id : familyOf(item))),
    ([key, members]) => ({
      items: members.length,
      barred: raters.filter((rater) => (typeof key === 'number' ? rater.metItems.has(key) : rater.metFamilies.has(key)))
        .length,
    }),
  );
}

function ratersNeededFor(request: RoundRequest, pool: RoundPool, selected: readonly SelectedItem[]): number {
  const groups = groupsOf(request, pool, selected);
  return groups.reduce((most, { items, barred }) => Math.max(most, items * request.answersPerItem + barred), 0);
}

/** The largest sample in the same proportions that these raters can label, found by bisection on real draws. */
function smallerSample(request: RoundRequest, pool: RoundPool): RoundRequest['sets'] | null {
  const total = sumOf(request.sets, ({ size }) => size);
  const scaled = (to: number) =>
    request.sets.map(({ setId, size }) => ({ setId, size: Math.floor((size * to) / total) }));
  let [fits, tooMany] = [0, total];
  while (tooMany - fits > 1) {
    const middle = Math.floor((fits + tooMany) / 2);
    const smaller = { ...request, sets: scaled(middle) };
    if (ratersNeededFor(smaller, pool, select(smaller, pool)) <= pool.raters.length) fits = middle;
    else tooMany = middle;
  }
  return scaled(fits).some(({ size }) => size > 0) ? scaled(fits) : null;
}

function shortOfRaters(request: RoundRequest, pool: RoundPool, selected: readonly SelectedItem[], needed: number) {
  const have = pool.raters.length;
  const groups = groupsOf(request, pool, selected);
  const mostAnswers = groups.reduce(
    (least, { items, barred }) => Math.min(least, Math.floor((have - barred) / items)),
    Infinity,
  );
  const sets = have >= request.answersPerItem ? smallerSample(request, pool) : null;
  const remedies: Remedy[] = [{ kind: 'add-raters', count: needed - have }];
  if (mostAnswers > 0) remedies.push({ kind: 'fewer-answers', answersPerItem: mostAnswers });
  if (sets) remedies.push({ kind: 'fewer-items', sets });

  const largest = groups.reduce((most, { items }) => Math.max(most, items), 0);
  const why =
    largest > 1
      ? `No rater gets two items of one family, because one would give away the other. This round has up to ${largest} items of one family, each wanting ${plural(request.answersPerItem, 'answer')}.`
      : `Each item wants ${plural(request.answersPerItem, 'answer')}, from different raters.`;
  const barred =
    needed > largest * request.answersPerItem ? ' Some raters have already met some of these families.' : '';
  return {
    problem: `This takes ${plural(needed, 'rater')}, and ${formatCount(have)} ${have === 1 ? 'is' : 'are'} chosen. ${why}${barred}`,
    remedies,
  };
}

/** Draws a sample and shares it among the raters, or says why that cannot be done and what would do. */
export function planRound(request: RoundRequest, pool: RoundPool): RoundPlan {
  const selected = select(request, pool);
  const ratersNeeded = ratersNeededFor(request, pool, selected);
  const refused = { selected, ratersNeeded, work: new Map<number, ItemHead[]>() };

  const available = (setId: number) => pool.sets.find((set) => set.setId === setId);
  const overdrawn = request.sets.find(({ setId, size }) => size > (available(setId)?.items.length ?? 0));
  if (overdrawn) {
    const { name = '', items = [] } = available(overdrawn.setId) ?? {};
    const sets = request.sets.map(({ setId, size }) => ({
      setId,
      size: Math.min(size, available(setId)?.items.length ?? 0),
    }));
    const problem = `${quoted(name)} has ${plural(items.length, 'item')} left to draw, not ${formatCount(overdrawn.size)}.`;
    return { ...refused, problem, remedies: [{ kind: 'fewer-items', sets }] };
  }
  if (selected.length === 0) return { ...refused, problem: 'Choose how many items to draw.', remedies: [] };
  if (request.share !== undefined) {
    const answersPerItem = request.stopEarly ? firstVotesOf(request.answersPerItem) : request.answersPerItem;
    const forAllAnswers = Math.ceil((selected.length * answersPerItem) / request.share);
    const forFamilies = ratersNeededFor({ ...request, answersPerItem }, pool, selected);
    return { ...refused, ratersNeeded: Math.max(forFamilies, forAllAnswers), problem: null, remedies: [] };
  }
  if (ratersNeeded > pool.raters.length) return { ...refused, ...shortOfRaters(request, pool, selected, ratersNeeded) };

  const wanted = selected.map(({ item }) => ({
    item,
    answers: request.answersPerItem,
    kinds: kindsOf(item, request.balanceBy),
  }));
  const work = assignItems(wanted, pool.raters, request, seededRandom(request.seed, 'assign'));
  return { selected, ratersNeeded, work, problem: null, remedies: [] };
}
