import { intervalChart } from '../../../analysis/intervals.ts';
import { membersOf } from '../../../analysis/panel-names.ts';
import { cautions, type ChartBlock, findings, fold, method, type ReportBlock, SIMULATED } from '../../../report.ts';
import { type Dimension, DIMENSIONS } from '../dimensions.ts';
import { rolePlayFinding } from './finding.ts';
import type { MeanScores } from './means.ts';
import type { RolePlayResults } from './results.ts';
import {
  agreementTable,
  describeRatings,
  type EpisodesLink,
  judgeTable,
  meansTable,
  pairingsTable,
  playedBy,
  wordsTable,
} from './tables.ts';

export const GOAL = DIMENSIONS[6];

/** Each player's mean on one dimension, with its interval, along the whole of the scale. */
function meansChart(
  by: string,
  { players }: MeanScores,
  { key, title, min, max }: Dimension,
): ChartBlock<EpisodesLink> {
  const options: ChartBlock<EpisodesLink>['options'] = (width, open) => {
    const rows = players.map((row) => ({
      ...row,
      estimate: row.means[key],
      open: open && (() => open(playedBy(row))),
    }));
    return intervalChart(rows, { axis: `${title}, with 95% intervals`, domain: [min, max] }, width);
  };
  return { kind: 'chart', title: `${title}, as scored by ${by}`, options };
}

/** The raters' scores lead. Until there are some, the first judge's do. */
export function rolePlayBlocks(results: RolePlayResults, charted: Dimension = GOAL): ReportBlock<EpisodesLink>[] {
  const { agreement, judges } = results;
  const panel = { name: membersOf(results.panel), scores: results.scores };
  const lead = [panel, ...judges].find(({ scores }) => scores.n > 0);
  return [
    ...cautions(results.panel === 'simulated' && SIMULATED, ...results.cautions),
    ...findings(lead && rolePlayFinding(lead.name, lead.scores)?.full, lead !== panel && describeRatings(results)),
    ...(lead ? [meansChart(lead.name, lead.scores, charted), meansTable(lead.name, lead.scores)] : []),
    method(
      lead === panel && describeRatings(results),
      lead &&
        'Each character in each episode counts once, at the mean of its ratings. Intervals are 95%, by resampling scenarios, or episodes where there is one scenario. They hold the raters fixed, and one of no width is not certainty.',
    ),
    fold('Goal by pairing', [pairingsTable(panel.name, panel.scores)]),
    fold('Agreement between raters', [agreementTable(agreement)], 'agreement'),
    fold(
      'Judges beside the raters',
      judges.flatMap((judge) => [
        ...judge.againstPanel.map((comparison) => judgeTable(judge.name, panel.name, comparison)),
        ...(judge === lead ? [] : [meansTable(judge.name, judge.scores)]),
      ]),
      'judges',
    ),
    fold('Words a turn', [wordsTable(results)], 'words'),
  ];
}
