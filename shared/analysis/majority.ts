import { z } from 'zod';
import type { Panel } from '../nouns/rater.ts';
import { ABSTAINED, JUDGED_CORRECT, JUDGED_WRONG, type LabelledItem, type LabelTable, voteAt } from './label-table.ts';

export const MajorityRule = z.object({
  /** The winner needs over half of the votes that count, and not merely the most. */
  strict: z.boolean().default(false),
  /** "Can't tell" is set aside before counting. */
  ignoreAbstain: z.boolean().default(false),
  /** An item with fewer votes, "can't tell" included, has no majority and is not scored. */
  minVotes: z.int().min(1).max(1000).default(1),
});
export type MajorityRule = z.infer<typeof MajorityRule>;

export const DEFAULT_RULE: MajorityRule = MajorityRule.parse({});

/** A short name, for a row or a cell. */
export function nameRule({ strict, ignoreAbstain, minVotes }: MajorityRule): string {
  const parts = [strict ? 'strict majority' : 'most votes'];
  if (ignoreAbstain) parts.push('ignoring "can\'t tell"');
  if (minVotes > 1) parts.push(`at least ${minVotes} votes`);
  return parts.join(', ');
}

/** The sentence that is printed with a result. */
export function describeRule({ strict, ignoreAbstain, minVotes }: MajorityRule, tieEarns?: number | 'by lot'): string {
  const winner = strict ? 'A label needs over half of the votes' : 'The most votes wins';
  const abstain = ignoreAbstain ? '"can\'t tell" is ignored' : '"can\'t tell" is a vote';
  const fate = tieEarns === undefined ? 'abstains' : tieEarns === 'by lot' ? 'is not right' : `earns ${tieEarns}`;
  const forFirst = tieEarns === 'by lot' ? 'of t leaders that include the gold earns 1/t' : `for first place ${fate}`;
  const tie = strict ? `anything less is a tie, which ${fate}` : `a tie ${forFirst}`;
  return `${winner}, ${abstain}, and ${tie}.${minVotes > 1 ? ` An item needs ${minVotes} votes.` : ''}`;
}

export interface Votes {
  /** By the option's place. One place beyond them holds any answers in words that are known only to be wrong. */
  options: number[];
  abstained: number;
  total: number;
}

/** The option that an answer in words votes for, by its verdict. */
export function placeJudged(code: number, { options, gold }: LabelledItem): number {
  if (gold === null || (code !== JUDGED_CORRECT && code !== JUDGED_WRONG)) return code;
  if (code === JUDGED_CORRECT) return gold;
  return options.length === 2 ? 1 - gold : options.length;
}

/** Skipped and unparsed answers are not votes. */
export function countVotes(table: LabelTable, item: LabelledItem, panel: Panel): Votes {
  const votes = { options: item.options.map(() => 0), abstained: 0, total: 0 };
  for (let row = item.start; row < item.end; row++) {
    if (table.raters[table.rater[row]!]!.kind !== panel) continue;
    const code = placeJudged(voteAt(table, row), item);
    if (code < ABSTAINED) continue;
    if (code === ABSTAINED) votes.abstained++;
    else votes.options[code] = (votes.options[code] ?? 0) + 1;
    votes.total++;
  }
  return votes;
}

/** No single winner: a tie for first place or, under the strict rule, a leader without over half. */
export const TIED = -6;

/** The winning option's place, ABSTAINED or TIED; null with too few votes. */
export function decide({ options, abstained, total }: Votes, rule: MajorityRule): number | null {
  if (total < rule.minVotes) return null;
  if (abstained === total) return ABSTAINED;
  let most = rule.ignoreAbstain ? 0 : abstained;
  let winner = ABSTAINED;
  for (let place = 0; place < options.length; place++) {
    const count = options[place]!;
    if (count > most) [most, winner] = [count, place];
    else if (count === most) winner = TIED;
  }
  const counted = rule.ignoreAbstain ? total - abstained : total;
  return rule.strict && 2 * most <= counted ? TIED : winner;
}

/** The panel's answer on one item, coded as `decide` codes it. */
export function majorityOf(table: LabelTable, item: LabelledItem, panel: Panel, rule: MajorityRule): number | null {
  return decide(countVotes(table, item, panel), rule);
}
