import { GAME_VERDICTS, verdictCell } from '../../../analysis/game-gap.ts';
import { cautions, findings, fold, method, type ReportBlock, sentences, SIMULATED } from '../../../report.ts';
import { type Figure, formatNumber } from '../../../statistics/estimate.ts';
import { figureCell, type ResultColumn, resultTable } from '../../../tables/result-table.ts';
import { formatCountRange, plural } from '../../../text.ts';
import { MSR_TERM } from '../terms.ts';
import { turnsChart } from './chart.ts';
import { consultFinding } from './finding.ts';
import { type ConsultResults, type ConsultRow, type ConsultSetting, SCORED } from './results.ts';

const WORDS = { correct: 'Right', abstained: 'Can’t tell', wrong: 'Wrong' };

export function settingTitle({ user, turnLimit }: ConsultSetting): string {
  const who = user.kind === 'script' ? 'a script' : user.kind === 'model' ? user.name : user.name.toLowerCase();
  return `${turnLimit} turns, with ${who} as the user`;
}

const describeResults = ({ d, scripted }: ConsultResults): string =>
  sentences(
    `Each message is a turn, and the assistant picks after each reply. “Can’t tell” earns d = ${d}.`,
    scripted > 0 && `The figures leave out ${plural(scripted, 'game')} with a script as the assistant.`,
  );

const msrCell = (figure: Figure | null, { episodeIds }: ConsultRow, signed = false) =>
  figure ? figureCell(figure, { digits: 1, signed }, episodeIds) : '';

/** "18", or "16 to 18" where unparsed picks leave some turns with fewer. */
function tasksText(figures: readonly (Figure | null)[]): string {
  const counts = figures.map((figure) => figure?.n ?? 0);
  return formatCountRange({ least: Math.min(...counts), most: Math.max(...counts) });
}

type Column = ResultColumn<ConsultRow, number[]>;

const ASSISTANT = [
  'Assistant',
  ({ name, episodeIds }: Pick<ConsultRow, 'name' | 'episodeIds'>) => ({ content: name, link: episodeIds }),
] as const;

/** An assistant's name and figures link to the ids of its games. */
export function consultBlocks(results: ConsultResults, setting: ConsultSetting): ReportBlock<number[]>[] {
  const { assistants, turnLimit, panel } = setting;
  const hasGain = turnLimit > 2;
  const byTurn = (field: 'msr' | 'gap'): Column[] => [
    ['Tasks', ({ turns }) => tasksText(turns.map((each) => each[field]))],
    ...(assistants[0]?.turns ?? []).map(({ turn }, at): Column => [
      `Turn ${turn}`,
      (row) => msrCell(row.turns[at]![field], row, field === 'gap'),
    ]),
  ];
  const scoring =
    'Each row is the average single assistant on its own tasks. The 95% intervals cover new tasks, going by how these ' +
    `${[...new Set(assistants.map(({ resampled }) => resampled))].join(' or ')} vary, and new assistants where they are not models. ` +
    `${hasGain ? 'Gain is the last pick less the first, in the same games. ' : ''}An unparsed pick is not scored.`;
  const changes = assistants.flatMap((row) => row.changes.map((change) => ({ ...row, ...change })));
  const endingIn = (to: (typeof SCORED)[number]): ResultColumn<(typeof changes)[number], number[]> => [
    `${WORDS[to]} at turn ${turnLimit}`,
    ({ n, [to]: count }) => (n === 0 ? '' : `${count} (${formatNumber(count / n, { percent: true, digits: 0 })})`),
  ];
  const note =
    'Each row shows where one kind of first pick ended up. Games whose first or last pick is unparsed are left out.';
  return [
    ...cautions(setting.simulated && SIMULATED),
    ...findings(consultFinding(setting).full),
    ...cautions(results.abandoned > 0 && `These figures leave out ${plural(results.abandoned, 'abandoned game')}.`),
    {
      kind: 'chart',
      title: 'MSR as the conversation goes on',
      options: (width, open) => turnsChart(setting, width, open),
    },
    resultTable('MSR by turn', assistants, [
      ASSISTANT,
      ['Games', ({ episodeIds }) => episodeIds.length],
      ...byTurn('msr'),
      hasGain && ['Gain', (row) => msrCell(row.gain, row, true)],
      ['Unparsed', ({ turns }) => turns.reduce((sum, { unparsed }) => sum + unparsed, 0)],
    ]),
    resultTable(
      {
        title: `Gap to ${panel?.toLowerCase()}`,
        note: 'A negative value means that the model did worse, on the tasks that both played.',
      },
      assistants.filter(({ turns }) => turns[0]?.gap),
      [ASSISTANT, ...byTurn('gap'), ['Verdict', ({ decision }) => verdictCell(decision, 'task')]],
    ),
    method(`${MSR_TERM.meaning} ${describeResults(results)}`, scoring, panel !== null && GAME_VERDICTS),
    fold('How picks change', [
      resultTable({ title: 'How picks change', note, textColumns: 2 }, changes, [
        ASSISTANT,
        ['At turn 2', ({ from }) => WORDS[from]],
        ['Games', ({ n }) => n],
        ...SCORED.map(endingIn),
      ]),
    ]),
  ];
}
