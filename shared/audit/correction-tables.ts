import { membersOf } from '../analysis/panel-names.ts';
import { figureCell, type ResultColumn, resultTable } from '../tables/result-table.ts';
import { capitalised } from '../text.ts';
import { withRivals } from './correction-words.ts';
import type { Correction } from './correction.ts';
import { type CasesLink, figureColumn, type LinkedRow } from './tables.ts';
import { boundsText } from './words.ts';

export const modelLink = (judge: string, { model, setting }: Correction['models'][number]): CasesLink => ({
  title: `Labelled cases of ${model}`,
  behind: { judge, model: { name: model, setting } },
});

type CorrectedModel = Correction['models'][number] & LinkedRow;

const rankText = ({ judged, corrected }: CorrectedModel['rank']) =>
  corrected === null || corrected === judged ? String(judged) : `${judged} → ${corrected}`;

const GAPS_NOTE =
  'These gaps show what the correction changes, and are no verdicts. Each interval stands by itself and holds the raters fixed, ' +
  'and the cases are not weighted back to a set, so a baseline’s own gap can differ and is usually less certain.';

export function correctionTables({ models: rows, score, panel, judge }: Correction, gapTo: string) {
  const { format } = score;
  const models = rows.map((row) => ({ ...row, link: modelLink(judge, row) }));
  const ranked = new Set(withRivals(models).map(({ setting }) => setting));
  const names: ResultColumn<CorrectedModel>[] = [['Model', ({ model }) => model]];
  if (models.some(({ setting }) => setting !== null))
    names.push(['Conditions', ({ setting }) => ({ content: setting ?? '', style: 'detail' })]);
  const textColumns = names.length;
  const alone = (panel === 'human' && score.byPeople) || `${capitalised(membersOf(panel))} alone`;
  const withGap = models.filter(({ gap }) => gap);
  return [
    resultTable<CorrectedModel, CasesLink>({ title: score.name, textColumns }, models, [
      ...names,
      ['Cases', ({ cases }) => cases],
      ['Resolved', ({ labelled }) => labelled],
      ['As judged', ({ judged }) => figureCell(judged, format)],
      figureColumn('Corrected', ({ corrected }) => corrected, format),
      figureColumn(alone, ({ peopleAlone }) => peopleAlone, format),
      models.some(({ bounds }) => bounds) && [
        'Bounds',
        ({ bounds }) => (bounds ? boundsText(bounds, format, 'to') : ''),
      ],
      ranked.size > 0 && ['Rank', ({ setting, rank }) => (ranked.has(setting) ? rankText(rank) : '')],
    ]),
    resultTable<CorrectedModel, CasesLink>({ title: `Gap to ${gapTo}`, textColumns, note: GAPS_NOTE }, withGap, [
      ...names,
      ['As judged', ({ gap }) => figureCell(gap!.judged, { ...format, signed: true })],
      figureColumn('Corrected', ({ gap }) => gap!.corrected, { ...format, signed: true }),
    ]),
  ];
}
