import { GAME_VERDICTS, verdictCell } from '../../../analysis/game-gap.ts';
import { countMembers } from '../../../analysis/panel-names.ts';
import { formatNumber, formatP, inPoints } from '../../../statistics/estimate.ts';
import {
  figureCell,
  type ResultCell,
  type ResultColumn,
  resultTable,
  type ResultTable,
} from '../../../tables/result-table.ts';
import { capitalised, formatCount, plural } from '../../../text.ts';
import { LANGUAGE_NAMES } from '../taxonomy.ts';
import type { StoryFigure } from './figures.ts';
import type { TaxonomyLevel } from './measures.ts';
import type { Board, BoardHead, Results, Score, ScoreRow } from './results.ts';

const INTERVALS =
  'Scores are percentages, with 95% intervals that cover new stories and, for the average person and the majority, new people. There is no ' +
  'interval where one story is all there is; with fewer than 10 it is marked rough. Avg is the mean of each person’s own score, and best the ' +
  'highest of them in that column, with an interval that allows for the pick. A gap sets each person’s result against the model’s on the same tree or question. ' +
  GAME_VERDICTS;

/** The words of each of the benchmark's two tasks. The published figures are from Zhou et al. (ACL 2025). */
export const TASKS = {
  goal: {
    title: 'Goal achievement',
    problem: 'tree',
    unscored: 'Unscored plays',
    firstOnly: 'Only each person’s first tree',
    nextStep: 'Assign trees under Collect, or import a model’s paths.',
    method: [
      'Only an ending labelled 2 is a success, and unscored plays are left out. “Mean of orientations” gives each orientation the same weight, as the benchmark’s scripts do. “Weighted by trees” weighs each by its number of trees, as the paper appears to; so do the groups. The majority takes most people’s choice at each node, and splits evenly at a tie. Chance is exact.',
      INTERVALS,
      'Published, on other items (Zhou et al., 2025; Chinese / English): Human (avg) 61.84 / 55.16, DeepSeek-R1 47.11 / 45.68, GPT-4o 44.62 / 42.69.',
    ],
  },
  abilities: {
    title: 'Abilities',
    problem: 'question',
    unscored: 'Unparsed replies',
    firstOnly: 'Only each person’s first question on a story',
    nextStep: 'Start a round under Collect, or import a model’s answers.',
    method: [
      'A question counts once for each of its abilities, and an aspect is the mean of its abilities. “Mean of abilities” gives each ability the same weight, as the benchmark’s scripts do, but leaves unknown labels out. “Aspects weighted by labels” weighs each aspect by its number of labels, as the paper appears to. A tied majority earns what a fair draw would. Chance is exact.',
      INTERVALS,
      'Published, on other items (Zhou et al., 2025; Chinese / English): Human (avg) 80.22 / 79.08, Human (best) 85.73 / 85.32, GPT-4o 74.83 / 72.01.',
    ],
  },
} as const;
export type TaskWords = (typeof TASKS)[keyof typeof TASKS];

function points(figure: StoryFigure, signed = false): ResultCell<number[]> {
  if (figure.value === null) return 'no data';
  return {
    ...figureCell(inPoints(figure), { digits: 1, signed }, figure.problemIds),
    basis: basisOf(figure),
    tooltip: figure.who?.join(', '),
  };
}

/** How many problems are behind a figure, and whose it is. */
function basisOf({ n, who = [], rough }: StoryFigure): string {
  const more = who.length > 1 ? ` and ${who.length - 1} more` : '';
  return `n = ${formatCount(n)}${rough ? ', rough' : ''}${who[0] === undefined ? '' : `, ${who[0]}${more}`}`;
}

export function describeBoard({ panel, people, problems, language }: BoardHead, words: TaskWords): string {
  const counted = plural(problems, words.problem);
  if (panel === null) return `${LANGUAGE_NAMES[language]}: all ${counted}`;
  return `${LANGUAGE_NAMES[language]}: ${counted} done by ${countMembers(people, panel)}`;
}

const at = (scores: readonly Score[], level: TaxonomyLevel) => scores.filter((score) => score.level === level);
/** A column for each measure of this level. */
const scoreColumns = (measures: readonly Score[], level: TaxonomyLevel, signed = false) =>
  at(measures, level).map(({ measure }, place): ResultColumn<Pick<ScoreRow, 'scores'>, number[]> => [
    capitalised(measure),
    ({ scores }) => points(at(scores, level)[place]!, signed),
  ]);

export function levelTable(rows: readonly ScoreRow[], level: TaxonomyLevel): ResultTable<number[]> {
  const columns = scoreColumns(rows[0]!.scores, level);
  const scored = columns.filter((_, place) => rows.some(({ scores }) => at(scores, level)[place]!.value !== null));
  if (level !== 'ability')
    return resultTable(`By ${level}`, scored.length > 0 ? rows : [], [['Player', ({ name }) => name], ...columns]);
  // There are too many abilities to be columns.
  const players = rows.map((row): ResultColumn<(typeof columns)[number], number[]> => [
    row.name,
    ([, cell]) => cell(row),
  ]);
  return resultTable('By ability', scored, [['Ability', ([title]) => title], ...players]);
}

export const boardTables = ({ rows, gaps }: Board, words: TaskWords): ResultTable<number[]>[] => [
  resultTable('Overall', rows, [
    ['Player', ({ name }) => name],
    ...scoreColumns(rows[0]!.scores, 'overall'),
    [words.unscored, ({ unscored }) => unscored ?? ''],
  ]),
  resultTable('Gaps, paired', gaps, [
    ['Difference', ({ model, against }) => `${model} − ${against}`],
    ...scoreColumns(rows[0]!.scores, 'overall', true),
    ['Verdict', ({ decision }) => verdictCell(decision, words.problem)],
  ]),
];

const TWINS_METHOD =
  'Twins are one story in the two languages. ' +
  'Each story that a player has a score on in both languages counts once. The p is that of Wilcoxon’s signed-rank test over these pairs, unadjusted. ' +
  'Nobody plays both twins, so for people the languages also differ in who played: the interval allows for that, and the p does not.';

export function twinsTable({ languages }: Results): ResultTable<number[]> {
  const percent = (share: number) => formatNumber(100 * share, { digits: 1 });
  return resultTable({ title: 'Chinese against English, on twins', note: TWINS_METHOD }, languages, [
    ['Player', ({ name }) => name],
    ['Chinese', ({ zh, problemIds }) => ({ content: percent(zh), link: problemIds?.zh })],
    ['English', ({ en, problemIds }) => ({ content: percent(en), link: problemIds?.en })],
    [
      'Difference',
      ({ difference, problemIds: ids }) => points({ ...difference, problemIds: ids && [...ids.zh, ...ids.en] }, true),
    ],
    ['p', ({ p }) => formatP(p)],
  ]);
}
