import type { Panel } from '../../../nouns/rater.ts';
import { formatNumber } from '../../../statistics/estimate.ts';
import { meanOf } from '../../../sums.ts';
import { compareNaturally } from '../../../text.ts';
import { panelAgreement } from './agreement.ts';
import { judgeAgainstPanel } from './judge.ts';
import { meanScores, wordsATurn } from './means.ts';
import { type Performance, scoreOf, weightedBack, weightsIn } from './performance.ts';

export interface RatedEpisodes {
  name: string;
  /** Whose scores the performances' `panel` holds. People and simulated raters are never mixed. */
  panel: Panel;
  raters: number;
  ratings: number;
  /** Those of the ratings that are not their rater's first on the episode. */
  repeats: number;
  performances: Performance[];
}

/** Empty unless the rated episodes were drawn with unequal chances. */
export function describeWeights(performances: readonly Performance[]): string[] {
  const rated = weightedBack(performances, ({ panel }) => panel);
  if (!weightsIn(rated)) return [];
  const goals = rated.flatMap(({ panel }) => scoreOf(panel, 'goal') ?? []);
  const unweighted =
    goals.length > 0
      ? `; on the episodes drawn, the mean goal score is ${formatNumber(meanOf(goals), { digits: 2 })}`
      : '';
  return [
    `The episodes were drawn with unequal chances, so means and agreement are weighted back to their set${unweighted}. A judge’s correlations and sigma describe the episodes drawn.`,
  ];
}

export function rolePlayResults({ performances, ...about }: RatedEpisodes, seed: number) {
  const judges = [...new Set(performances.flatMap((each) => [...each.judges.keys()]))].sort(compareNaturally);
  const rated = weightedBack(performances, ({ panel }) => panel);
  return {
    ...about,
    cautions: describeWeights(performances),
    episodes: performances.length / 2,
    scores: meanScores(performances, ({ panel }) => panel, seed),
    agreement: panelAgreement(rated, seed),
    judges: judges.map((name) => ({
      name,
      scores: meanScores(performances, (each) => each.judges.get(name), seed),
      againstPanel: judgeAgainstPanel(rated, name, seed),
    })),
    wordsATurn: wordsATurn(performances, seed),
  };
}
export type RolePlayResults = ReturnType<typeof rolePlayResults>;
