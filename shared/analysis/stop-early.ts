// When the votes still to come on an item cannot change its majority.
import type { Question } from '../nouns/question.ts';
import type { Panel } from '../nouns/rater.ts';
import type { LabelledItem, LabelTable } from './label-table.ts';
import { countVotes, decide, type MajorityRule, type Votes } from './majority.ts';

/** How many of an item's planned votes are always asked for. */
export const firstVotesOf = (planned: number): number => Math.floor(planned / 2) + 1;

/** Only the two leading options and "can't tell" can decide anything. The rest count in the total alone. */
function contenders({ options, abstained, total }: Votes): Votes {
  const [leader = 0, runnerUp = 0] = options.toSorted((a, b) => b - a);
  return { options: [leader, runnerUp], abstained, total };
}

const CONTENDERS = [0, 1, 'abstain'] as const;

const withMore = (votes: Votes, count: number, to: (typeof CONTENDERS)[number]): Votes => ({
  options: votes.options.map((own, place) => own + (place === to ? count : 0)),
  abstained: votes.abstained + (to === 'abstain' ? count : 0),
  total: votes.total + count,
});

/** Whether the majority stays as it is, however up to `remaining` more people vote. The worst case is that they all agree. */
export function isSettled(votes: Votes, remaining: number, rule: MajorityRule): boolean {
  const now = contenders(votes);
  const majority = decide(now, rule);
  return remaining <= 0 || CONTENDERS.every((to) => decide(withMore(now, remaining, to), rule) === majority);
}

/** How many more votes would settle the majority if they all agreed. So many can be asked for at once, and none is wasted. */
export function votesToSettle(votes: Votes, remaining: number, rule: MajorityRule): number {
  const now = contenders(votes);
  let more = 0;
  while (!CONTENDERS.some((to) => isSettled(withMore(now, more, to), remaining - more, rule))) more++;
  return more;
}

/** Whether labels on a scale lie within a quarter of it: one step of 1 to 5, two of 0 to 10, none of a shorter scale. */
export function areNear(question: Question, labels: readonly string[]): boolean {
  const within = (places: number[], length: number) => Math.max(...places) - Math.min(...places) <= length / 4 + 1e-9;
  if (question.kind === 'scale') return within(labels.map(Number), question.max - question.min);
  if (question.kind !== 'single' || !question.ordered) return false;
  const places = labels.map((label) => question.options.indexOf(label));
  return !places.includes(-1) && within(places, question.options.length - 1);
}

export const stopsEarly = ({ items }: LabelTable): boolean => items.some(({ planned }) => planned !== undefined);

/** The items of rounds that stop early on which the votes not cast could change the majority under this rule. */
export function unsettledItems(table: LabelTable, panel: Panel, rule: MajorityRule): LabelledItem[] {
  return table.items.filter((item) => {
    if (item.planned === undefined) return false;
    const votes = countVotes(table, item, panel);
    return votes.total > 0 && !isSettled(votes, item.planned - votes.total, rule);
  });
}

export const ONLY_FIRST_VOTES =
  'Labelling stopped early on each item whose majority was settled. Later votes fall on hard items, so every figure but the majority uses only the first votes, which were always asked for.';
