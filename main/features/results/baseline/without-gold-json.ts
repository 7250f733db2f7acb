import { bareEstimate, type Figure } from '../../../../shared/statistics/estimate.ts';
import { asDistance, asDistanceGap, asShare } from '../../../../shared/without-gold/units.ts';
import type { RowWithoutGold, WithoutGold } from '../../../../shared/without-gold/without-gold.ts';

const share = (points: Figure) => bareEstimate(asShare(points));

/** The average person, and then each model. Gaps and verdicts against simulated raters have names of their own. */
export function withoutGoldJson(result: WithoutGold | null) {
  if (!result) return [];
  const { range, panel, raters, coversNewRaters } = result;
  const distance = (closeness: Figure) => bareEstimate(asDistance(closeness, range!));

  function modelJson({ gap, decision, spread }: RowWithoutGold) {
    if (!gap || !spread) return {};
    const estimate = range === null ? share(gap) : bareEstimate(asDistanceGap(gap, range));
    const verdict = decision?.verdict === 'interim' ? null : decision?.verdict;
    return {
      ...(panel === 'human' ? { gap: estimate, verdict } : { simulatedGap: estimate, simulatedVerdict: verdict }),
      toSettle: decision?.toSettle,
      jensenShannon: share(spread.distance),
      samples: spread.samples,
    };
  }

  return [result.person, ...result.models].map((row) => {
    const { name, kind, match, closeness, closenessAtLeast } = row;
    const onItemsDrawn = match.onItemsDrawn && {
      match: share(match.onItemsDrawn),
      ...(closeness?.onItemsDrawn && { distance: distance(closeness.onItemsDrawn) }),
    };
    return {
      name,
      kind,
      panel,
      items: (closeness ?? match).score.n,
      people: kind === 'human-individual' ? raters : 0,
      coversNewRaters,
      match: share(match.score),
      ...(closeness && { distance: distance(closeness.score), distanceAtMost: distance(closenessAtLeast!) }),
      ...(onItemsDrawn && { onItemsDrawn }),
      ...modelJson(row),
    };
  });
}
