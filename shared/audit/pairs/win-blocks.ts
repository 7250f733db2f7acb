import { MODEL_COLOUR, PANEL_COLOUR } from '../../analysis/chart-style.ts';
import { intervalChart } from '../../analysis/intervals.ts';
import { membersOf } from '../../analysis/panel-names.ts';
import { inWords } from '../../finding.ts';
import { cautions, type ChartBlock, findings, fold, paragraphs, type ReportBlock, sentences } from '../../report.ts';
import { type Estimate, formatNumber } from '../../statistics/estimate.ts';
import { figureCell, type ResultColumn, resultTable } from '../../tables/result-table.ts';
import { andList, capitalised, compareNaturally, plural, shorten, shortList } from '../../text.ts';
import { LEAST_LABELS } from '../reading.ts';
import { majorityName, PERCENT } from '../words.ts';
import { SHARE_INTERVALS } from './bias-blocks.ts';
import { entrantKey } from './pairings.ts';
import type { Ranking, WinRecord, Wins } from './wins.ts';

const MOST_NAMED = 6;
const MOST_CHART_ROWS = 36;

const named = (writers: readonly string[]) => shortList(writers, MOST_NAMED);

/** The first of many is there partly by luck, so the order is given without an interval that would ignore that. */
function rankingSentence(by: string, { pairs, writers, pairings }: Ranking): string {
  const [only] = pairings;
  if (!only) return '';
  const opening = `By ${by} on ${plural(pairs, 'pair')}`;
  if (pairings.length === 1)
    return `${opening}, the win rate of ${only.writer} against ${only.opponent} is ${inWords(only.winRate, PERCENT)}.`;
  const rates = writers
    .toSorted((a, b) => b.winRate.value! - a.winRate.value!)
    .map(({ writer, winRate }) => `${writer} ${formatNumber(winRate.value!, PERCENT)}`);
  return `${opening}, the win rates are ${named(rates)}.`;
}

/** People's finding, and then each judge's. */
export function winSentences(wins: Wins): string[] {
  const ofJudges = wins.judges.map(({ name, rankCorrelation, ...ranking }) => {
    const corrected = ranking.pairings.length === 1 ? ranking.pairings[0]!.corrected : null;
    return sentences(
      rankingSentence(name, ranking),
      corrected && corrected.value !== null && `Corrected by the audit, it is ${inWords(corrected, PERCENT)}.`,
      rankCorrelation.value !== null &&
        `The rank correlation of its order with that of ${membersOf(wins.panel)} is ${inWords(rankCorrelation)}.`,
    );
  });
  return [rankingSentence(majorityName(wins), wins.people), ...ofJudges];
}

function strengthsCaution(by: string, { noStrengths, writers }: Ranking): string | false {
  if (!noStrengths) {
    return (
      writers.some(({ strength }) => strength.value !== null && strength.low === null) &&
      `The strengths by ${by} have no interval: there are too few pairs for them to exist, and to vary, in 95% of resamples.`
    );
  }
  const who = named(noStrengths.writers);
  const why = {
    not_connected: `no chain of pairs links ${who} to the other writers`,
    never_wins: `no other writer ever loses to or ties with ${who}`,
    never_loses: `no other writer ever beats or ties with ${who}`,
  };
  return `There are no Bradley-Terry strengths by ${by}, because ${why[noStrengths.reason]}.`;
}

function cautionsOn({ people, judges, panel, hasMajority, withoutWriters, unresolved, splits }: Wins): string[] {
  const members = membersOf(panel);
  const reasons = new Set(
    judges.flatMap(({ writers }) =>
      writers.flatMap(({ corrected }) => (corrected.value === null ? corrected.reason : [])),
    ),
  );
  return [
    sentences(
      withoutWriters > 0 &&
        `The win rates leave out ${plural(withoutWriters, 'pair')} without two different writers named.`,
      unresolved > 0 && `Those of ${members} leave out ${plural(unresolved, 'pair')} on which they could not tell.`,
      splits > 0 && `${capitalised(members)} split on ${plural(splits, 'pair')}, counted among their ties.`,
      !hasMajority &&
        judges.some(({ writers }) => writers.some(({ corrected }) => corrected.value !== null)) &&
        'Win rates are corrected to one rater’s choices. A single rater errs too, so their intervals can miss what a majority would give.',
      (reasons.has('too_few_labels') || reasons.has('a_common_verdict_has_no_label')) &&
        `Correcting a win rate takes ${LEAST_LABELS} labelled pairs of its own, with some of each of its common verdicts.`,
    ),
    sentences(strengthsCaution(members, people), ...judges.map((judge) => strengthsCaution(judge.name, judge))),
  ];
}

type Listed = WinRecord & {
  by: string;
  strength?: Estimate;
  corrected?: Estimate;
  bounds?: { low: number; high: number } | null;
};

/** For each writer or pairing, people's row and then each judge's. */
function rowsOf({ people, judges, panel }: Wins, part: 'writers' | 'pairings'): Listed[] {
  const all = [{ ...people, name: capitalised(membersOf(panel)) }, ...judges].flatMap((ranking): Listed[] =>
    ranking[part].map((record) => ({ ...record, by: ranking.name })),
  );
  const groups = [...Map.groupBy(all, entrantKey)];
  if (part === 'pairings') groups.sort(([a], [b]) => compareNaturally(a, b));
  return groups.flatMap(([, own]) => own);
}

function recordTable(wins: Wins, part: 'writers' | 'pairings', title: string, note: string) {
  const [rows, hasJudges] = [rowsOf(wins, part), wins.judges.length > 0];
  const names: (ResultColumn<Listed> | false)[] = [
    ['Writer', ({ writer }) => writer],
    part === 'pairings' && ['Against', ({ opponent }) => opponent!],
    hasJudges && ['Judged by', ({ by }) => by],
  ];
  return resultTable({ title, note, textColumns: names.filter(Boolean).length }, rows, [
    ...names,
    ['Wins', (row) => row.wins],
    ['Losses', ({ losses }) => losses],
    ['Ties', ({ ties }) => ties],
    ['Win rate', ({ winRate }) => figureCell(winRate, PERCENT)],
    hasJudges && ['Corrected', ({ corrected }) => (corrected ? figureCell(corrected, PERCENT) : '')],
    rows.some(({ bounds }) => bounds) && [
      'Bounds',
      ({ bounds }) => (bounds ? `${formatNumber(bounds.low, PERCENT)} to ${formatNumber(bounds.high, PERCENT)}` : ''),
    ],
    part === 'writers' && ['Strength', ({ strength }) => figureCell(strength!, { signed: true })],
  ]);
}

function winChart(wins: Wins): ChartBlock {
  const [all, hasJudges] = [rowsOf(wins, 'writers'), wins.judges.length > 0];
  const rows = all.slice(0, MOST_CHART_ROWS).map(({ writer, by, winRate, corrected }) => ({
    name: hasJudges ? `${shorten(writer, Math.max(14, 28 - by.length))}: ${by}` : writer,
    kind: corrected ? 'model' : 'majority',
    estimate: winRate,
  }));
  const legend = [
    [`${capitalised(membersOf(wins.panel))} (diamond)`, PANEL_COLOUR],
    ['As judged (circle)', MODEL_COLOUR],
  ] as const;
  return {
    kind: 'chart',
    title: `Win rates${rows.length < all.length ? ' of the leading writers' : ''}`,
    legend: hasJudges ? [...legend] : undefined,
    options: (width) =>
      intervalChart(rows, { axis: 'Win rate, with 95% intervals', domain: [0, 1], format: PERCENT }, width),
  };
}

export function winMethod(wins: Wins, hasBothOrders: boolean): string {
  const { people, judges, isWeighted, splits, panel } = wins;
  const records = judges.flatMap(({ writers, pairings }) => [...writers, ...pairings]);
  const methods = new Set(records.flatMap(({ corrected, method }) => (corrected.value === null ? [] : [method])));
  return sentences(
    `A win rate counts a tie as half a win. Its 95% ${SHARE_INTERVALS}.`,
    splits > 0 && `A pair on which ${membersOf(panel)} split is a tie.`,
    hasBothOrders && 'A pair on which a judge’s two orders disagree is a tie.',
    isWeighted &&
      `The win rates and strengths by ${membersOf(panel)} weight each pair by one over its chance of being drawn and labelled; the counts do not.`,
    [people, ...judges].some(({ writers }) => writers.some(({ strength }) => strength.value !== null)) &&
      'Strengths are Bradley-Terry’s by maximum likelihood, as natural logs centred on 0, with bootstrap intervals.',
    judges.some(({ rankCorrelation }) => rankCorrelation.value !== null) &&
      'Two orders are compared by Spearman’s correlation of the strengths, with a bootstrap interval over new pairs by the same writers. Few labels pull it towards 0, so the interval reaches at least as far the other way.',
    methods.size > 0 &&
      `A corrected win rate is what these raters would give on all of its pairs, estimated from their labels on some by ${andList([...methods].map((method) => (method === 'ppi' ? 'PPI++' : 'the stratified mean')))}, with a Dirichlet interval.`,
  );
}

/** Which writers win, by people and by each judge? */
export function winBlocks(wins: Wins | null, hasBothOrders = false): ReportBlock<never>[] {
  if (!wins || [wins.people, ...wins.judges].every(({ pairs }) => pairs === 0)) return [];
  const note =
    'A win rate counts a tie as half a win, and depends on the opponents met. A strength allows for them: a lead of 0.69 is odds of 2 to 1.';
  return [
    ...findings(...winSentences(wins)),
    ...cautions(...cautionsOn(wins)),
    winChart(wins),
    recordTable(wins, 'writers', 'Who wins', note),
    fold('Each pairing', [recordTable(wins, 'pairings', 'Each pairing', 'Wins and losses are the first writer’s.')]),
    fold('How win rates are computed', paragraphs(winMethod(wins, hasBothOrders))),
  ];
}
