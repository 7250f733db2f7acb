import { type LabelTable, OMITTED, UNPARSED, voteAt } from '../analysis/label-table.ts';
import { PANEL_NAMES } from '../analysis/panel-names.ts';
import type { Panel } from '../nouns/rater.ts';

/** Who voted on some items. */
export interface Voters {
  count: number;
  /** Whether any item has two votes. */
  hasMajority: boolean;
  /** Whom an interval can speak of. Only named raters, two or more, show how raters vary. */
  covers: 'new raters' | 'one rater' | 'unnamed raters';
}

export const isVote = (table: LabelTable, answer: number, panel: Panel, code = table.code[answer]): boolean =>
  code !== OMITTED && code !== UNPARSED && table.raters[table.rater[answer]!]!.kind === panel;

export function votersOn(table: LabelTable, panel: Panel, places: readonly number[]): Voters {
  const hasVoted = new Uint8Array(table.raters.length);
  const inPanel = Uint8Array.from(table.raters, ({ kind }) => +(kind === panel));
  let hasMajority = false;
  for (const place of places) {
    const { start, end } = table.items[place]!;
    let first = -1;
    for (let answer = start; answer < end; answer++) {
      if (inPanel[table.rater[answer]!] === 0) continue;
      if (!isVote(table, answer, panel, voteAt(table, answer))) continue;
      const rater = table.rater[answer]!;
      hasVoted[rater] = 1;
      if (first < 0) first = rater;
      hasMajority ||= rater !== first;
    }
  }
  const voters = table.raters.filter((_, rater) => hasVoted[rater]);
  const covers = voters.some(({ unnamed }) => unnamed)
    ? 'unnamed raters'
    : voters.length > 1
      ? 'new raters'
      : 'one rater';
  return { count: voters.length, hasMajority, covers };
}

/** What the row of the panel's joint answer is called. One vote is no majority. */
export function majorityRowName(panel: Panel, { count, hasMajority, covers }: Voters): string {
  const { majority, member } = PANEL_NAMES[panel];
  if (hasMajority || count === 0) return majority;
  return covers === 'one rater' ? `One ${member}` : `One ${member} per item`;
}
