import { intervalChart } from '../../../analysis/intervals.ts';
import { cautions, type ChartBlock, findings, fold, method, type ReportBlock, SIMULATED } from '../../../report.ts';
import { inPoints } from '../../../statistics/estimate.ts';
import { plural, quotedList } from '../../../text.ts';
import { boardFinding } from './finding.ts';
import type { Board } from './results.ts';
import { boardTables, levelTable, type TaskWords } from './tables.ts';

/** Each player's first overall score with its interval, against chance. */
function overallChart({ rows }: Board): ChartBlock<number[]> {
  const scored = rows.flatMap(({ name, kind, scores: [score] }) =>
    !score || score.value === null ? [] : [{ name, kind, estimate: inPoints(score), ids: score.problemIds ?? [] }],
  );
  const marks = scored.flatMap(({ name, kind, estimate }) =>
    kind === 'chance' ? [{ label: name, value: estimate.value }] : [],
  );
  const players = scored.filter(({ kind }) => kind !== 'chance');
  const axis = `Per cent, ${rows[0]?.scores[0]?.measure}`;
  const options: ChartBlock<number[]>['options'] = (width, open) =>
    intervalChart(
      players.map((row) => ({ ...row, open: open && (() => open(row.ids)) })),
      { axis, domain: [0, 100], format: { digits: 1 }, marks },
      width,
    );
  return { kind: 'chart', title: 'Overall scores against chance', options };
}

/** A figure links to the ids of its trees or questions. */
export function boardBlocks(board: Board, words: TaskWords): ReportBlock<number[]>[] {
  const finding = boardFinding(board, words);
  const levels = ['group', 'orientation', 'aspect', 'ability'] as const;
  return [
    ...cautions(board.panel === 'simulated' && SIMULATED),
    ...findings(finding?.full ?? `So far there is only chance. ${words.nextStep}`),
    ...(finding ? [overallChart(board)] : []),
    ...boardTables(board, words),
    method(...words.method),
    ...levels.map((level) => fold(`By ${level}`, [levelTable(board.rows, level)])),
  ];
}

/** Empty where every question has a known ability. */
export function describeUnknown(results: { withoutAbility: unknown[]; unknownLabels: { label: string }[] }): string[] {
  const { withoutAbility: left, unknownLabels } = results;
  const labels = unknownLabels.map(({ label }) => label);
  return [
    ...(left.length > 0 ? [`The figures leave out ${plural(left.length, 'question')} with no known ability.`] : []),
    ...(labels.length > 0 ? [`These labels name no known ability: ${quotedList(labels, 40)}.`] : []),
  ];
}
