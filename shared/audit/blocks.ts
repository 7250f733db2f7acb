import type { ReportBlock } from '../report.ts';
import { formatEstimate } from '../statistics/estimate.ts';
import type { Correction } from './correction.ts';
import type { Reading } from './reading.ts';
import {
  confusionTable,
  correctionTables,
  detailTables,
  type FigureCell,
  type FigureTable,
  judgesTable,
} from './tables.ts';
import {
  accuracySentence,
  apartSentence,
  comparisonSentence,
  correctionMethodSentence,
  correctionSentences,
  methodSentence,
  standInSentence,
} from './words.ts';

export const paragraphs = (...texts: readonly string[]): ReportBlock[] =>
  texts.filter(Boolean).map((text) => ({ kind: 'paragraph', text }));

export function tableBlock({ rows, ...headings }: FigureTable): ReportBlock {
  const text = (cell: FigureCell) => (typeof cell === 'string' ? cell : formatEstimate(cell.estimate, cell.format));
  return { kind: 'table', ...headings, rows: rows.map((cells) => cells.map(text)) };
}

const SIMULATED = 'The labels come from simulated raters, not from people. These figures are not a result.';

export function readingBlocks(reading: Reading): ReportBlock[] {
  const { judges, comparisons, labelled, panel } = reading;
  if (labelled === 0) return paragraphs('There are too few labels to say anything of the judge: no case has one yet.');
  return [
    ...paragraphs(panel === 'simulated' ? SIMULATED : '', methodSentence(reading)),
    tableBlock(judgesTable(reading)),
    ...paragraphs(...comparisons.map((comparison) => comparisonSentence(comparison, reading))),
    ...judges.flatMap((judge) => {
      const { overall, errors } = detailTables(judge, reading);
      const named = (table: FigureTable) =>
        judges.length > 1 ? { ...table, title: `${judge.name}: ${table.title}` } : table;
      return [
        ...paragraphs(accuracySentence(judge, reading), standInSentence(judge, reading), apartSentence(judge, reading)),
        ...[...confusionTable(judge, reading), ...overall, ...errors].map(named).map(tableBlock),
      ];
    }),
  ];
}

export function correctionBlocks(correction: Correction, gapTo: string): ReportBlock[] {
  return [
    ...correctionTables(correction, gapTo).map(tableBlock),
    ...paragraphs(...correctionSentences(correction, gapTo), correctionMethodSentence(correction)),
  ];
}
