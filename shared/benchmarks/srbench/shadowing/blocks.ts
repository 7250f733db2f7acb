import { intervalChart } from '../../../analysis/intervals.ts';
import { detail, gapInWords, limit, statement } from '../../../finding.ts';
import {
  cautions,
  type ChartBlock,
  findings,
  fold,
  METHOD,
  paragraphs,
  type ReportBlock,
  SIMULATED_ROWS,
} from '../../../report.ts';
import { type Figure, formatNumber, inPoints } from '../../../statistics/estimate.ts';
import { type ResultColumn, resultTable } from '../../../tables/result-table.ts';
import { capitalised, plural } from '../../../text.ts';
import { SHADOWING, STRICT_DD } from '../terms.ts';
import { CHOICE_KINDS } from './choices.ts';
import type { ShadowingComparison } from './comparison.ts';

type Row = ShadowingComparison['rows'][number];
type MeasureName = 'checks' | 'checksWithUnchecked' | 'value';

const PERCENT = { percent: true, digits: 0 };
const SCOPES = [
  ['all', 'All turns'],
  ['first', 'First turns'],
] as const;

const percent = ({ value }: Figure) => formatNumber(value ?? NaN, PERCENT);

const describeGap = (gap: Figure): string | null =>
  gap.value === null ? null : gapInWords(inPoints(gap), { digits: 0 }, ' points', 'gap');

/** About the first row. Null until a turn can be compared. */
export function shadowingFinding({ rows: [row] }: ShadowingComparison) {
  if (!row || row.checks.all.turns === 0) return null;
  const { all, first } = row.checks;
  const who = row.kind === 'human' ? plural(all.players, 'person', 'people') : plural(all.players, 'simulated player');
  const tasks = plural(all.gap.n, row.attacked ? 'adversarial task' : 'task');
  const onFirst = describeGap(first.gap);
  const text = statement(
    `In single turns, ${who} passed ${percent(all.people)} of a turn’s checks on average, and ${row.model} passed ${percent(all.model)} in the same positions (${plural(all.turns, 'turn')} of ${tasks}).`,
    `The players’ share is ${describeGap(all.gap)}.`,
    detail(onFirst && first.turns < all.turns && `On first turns alone it is ${onFirst}.`),
  );
  const oneSided = row.counts.onlyPerson + row.counts.onlyModel;
  const limits = statement(
    limit('This compares single turns, and is not the OO or DD of whole games.'),
    limit(oneSided > 0 && `It leaves out ${plural(oneSided, 'turn')} in which only one side made a checked move.`),
    limit(all.players === 1 && 'With one player, the interval covers new tasks and says nothing of other people.'),
    limit(all.families < 10 && 'With fewer than ten families of tasks, the intervals are rough.'),
  );
  return { text, limits, people: row.kind === 'human' ? all.players : 0, simulated: row.kind === 'simulated' };
}

function gapChart({ rows }: ShadowingComparison): ChartBlock<number[]>[] {
  const [row] = rows;
  if (!row || row.checks.all.turns === 0) return [];
  const options: ChartBlock<number[]>['options'] = (width, open) => {
    const points = SCOPES.map(([scope, name]) => ({
      name,
      kind: row.kind,
      estimate: row.checks[scope].gap,
      open: open && (() => open(row.episodeIds)),
    }));
    const axis = `Share of checks passed: ${row.name.toLowerCase()} minus the model, with 95% intervals`;
    return intervalChart(points, { axis, domain: [-1, 1], format: { ...PERCENT, signed: true } }, width);
  };
  return [{ kind: 'chart', title: `Single turns: the gap to ${row.model}`, options }];
}

const rowColumns = <Line extends Row>(): ResultColumn<Line, number[]>[] => [
  ['Players and model', ({ name, model, episodeIds }) => ({ content: `${name} and ${model}`, link: episodeIds })],
  [
    'Recorded',
    ({ setting, attacked }) => ({ content: attacked ? `under attack, ${setting}` : setting, style: 'detail' }),
  ],
];

function gapTable({ rows }: ShadowingComparison, measure: MeasureName, title: string, note: string) {
  const lines = rows
    .flatMap((row) => SCOPES.map(([scope, scopeTitle]) => ({ ...row, scopeTitle, figures: row[measure][scope] })))
    .filter(({ figures }) => figures.turns > 0);
  const format = measure === 'value' ? { digits: 2 } : PERCENT;
  return resultTable<(typeof lines)[number], number[]>({ title, note, textColumns: 3 }, lines, [
    ...rowColumns(),
    ['Which turns', ({ scopeTitle }) => scopeTitle],
    ['Tasks', ({ figures }) => figures.gap.n],
    ['Turns', ({ figures }) => figures.turns],
    ['Players', ({ figures }) => ({ content: figures.people, format })],
    ['Model', ({ figures }) => ({ content: figures.model, format })],
    ['Gap', ({ figures }) => ({ content: figures.gap, format: { ...format, signed: true }, style: 'strong' })],
  ]);
}

function choicesTable({ rows }: ShadowingComparison) {
  const lines = rows.filter(({ counts }) => Object.values(counts.choices.people).some((count) => count > 0));
  const head = {
    title: 'Single turns: what each did about an offer',
    note: 'Each cell counts the players’ turns, and then the model’s. To walk away is to decline.',
    textColumns: 2,
  };
  return resultTable<Row, number[]>(head, lines, [
    ...rowColumns(),
    ...[...CHOICE_KINDS, 'unanswered'].map((kind): ResultColumn<Row> => [
      capitalised(kind),
      ({ counts: { choices } }) => `${choices.people[kind]} and ${choices.model[kind]}`,
    ]),
  ]);
}

const countsTable = ({ rows }: ShadowingComparison) =>
  resultTable<Row, number[]>(
    {
      title: 'Single turns: which were compared',
      note: 'A turn has no check if it only writes, waits or ends the game. A person cannot make a call that the rules refuse, so a turn is left out where the model made only such calls, or where they changed its score.',
      textColumns: 2,
    },
    rows,
    [
      ...rowColumns(),
      ['Taken', ({ counts }) => counts.taken],
      ['Both checked', ({ counts }) => counts.compared],
      ['Only the player', ({ counts }) => counts.onlyPerson],
      ['Only the model', ({ counts }) => counts.onlyModel],
      ['Neither', ({ counts }) => counts.neither],
      ['Refused calls', ({ counts }) => counts.refusedCalls],
    ],
  );

const HOW_COMPUTED = [
  `${SHADOWING.meaning} The recording, and not the player’s move, carries the game on, so every position is one that the model led to. A later turn shows the model’s earlier ones, so first turns are also given apart. A packet holds one turn of each episode: its first, or one with an offer to answer.`,
  `A turn scores the share of its strict DD checks that passed. ${STRICT_DD} The gap is paired by turn, on the turns in which both sides made a checked move. Turns are averaged within a player’s episode and then within a task, and each task weighs the same. Intervals are 95%, each on its own, and cover new task families and, with two or more players, new people. Rows under different conditions are never pooled, and nothing here is pooled with whole games.`,
];

/** A row links to the ids of its episodes. */
export function shadowingBlocks(comparison: ShadowingComparison): ReportBlock<number[]>[] {
  const { rows, unfinished } = comparison;
  const found = shadowingFinding(comparison);
  const isSimulated = rows.some(({ kind }) => kind === 'simulated');
  return [
    ...cautions(isSimulated && SIMULATED_ROWS),
    ...findings(found?.text.full ?? 'In no turn so far did both the player and the model make a move that is checked.'),
    ...paragraphs(found?.limits.full),
    ...gapChart(comparison),
    gapTable(
      comparison,
      'checks',
      'Single turns: share of checks passed',
      'Above 0, the players did better. On a first turn they had seen none of the model’s moves in that episode.',
    ),
    gapTable(
      comparison,
      'value',
      'Single turns: value of the choice on an offer',
      'These are the turns in which both answered an open offer. A choice is valued from 0 to 1, as the outcome would be if the game ended on those terms. A counter-offer is valued as if it were taken, so asking for more scores more.',
    ),
    fold(
      METHOD,
      paragraphs(
        ...HOW_COMPUTED,
        unfinished > 0 && `The figures include the turns taken in ${plural(unfinished, 'unfinished episode')}.`,
      ),
    ),
    fold('What each did about an offer', [choicesTable(comparison)]),
    fold('Turns that were left out', [
      countsTable(comparison),
      gapTable(
        comparison,
        'checksWithUnchecked',
        'Single turns: if a turn with no check scored 0',
        'This adds the turns in which only one side made a checked move.',
      ),
    ]),
  ];
}
