import { meanOf, sumOf } from '../../../sums.ts';
import { compareNaturally } from '../../../text.ts';
import type { Measure } from '../dimensions.ts';
import {
  byMeasure,
  type Given,
  itemsOf,
  meanOver,
  type Performance,
  ratioOver,
  scoreOf,
  weightedBack,
} from './performance.ts';

/** Models by name, then people. */
function byPlayer(performances: readonly Performance[]) {
  return Array.from(Map.groupBy(performances, ({ player }) => player.group).values())
    .map((own) => ({ ...own[0]!.player, own }))
    .sort((a, b) => Number(a.kind !== 'model') - Number(b.kind !== 'model') || compareNaturally(a.group, b.group));
}

type GivenTo = (performance: Performance) => Given | undefined;

/** The paper's table: a pairing's mean over both seat orders, then the mean over partners. */
function balancedMean(own: readonly Performance[], givenTo: GivenTo, measure: Measure): number | null {
  const scored = own.filter((each) => scoreOf(givenTo(each), measure) !== null);
  const pairings = Array.from(Map.groupBy(scored, ({ partner }) => partner).values(), (pairing) => {
    const seats = [...Map.groupBy(pairing, ({ seat }) => seat).values()];
    const weightOf = ({ head }: Performance) => head.weight ?? 1;
    return meanOf(
      seats.map(
        (seated) =>
          sumOf(seated, (each) => weightOf(each) * scoreOf(givenTo(each), measure)!) / sumOf(seated, weightOf),
      ),
    );
  });
  return pairings.length === 0 ? null : meanOf(pairings);
}

/** Means of the panel's scores, or of a judge's. Each performance counts once, however many scored it. */
export function meanScores(performances: readonly Performance[], givenTo: GivenTo, seed: number) {
  const scored = weightedBack(performances, givenTo);
  const figures = (own: readonly Performance[]) => ({
    n: own.length,
    itemIds: itemsOf(own),
    means: byMeasure((measure) => meanOver(own, (each) => scoreOf(givenTo(each), measure), seed)),
  });
  return {
    ...figures(scored),
    players: byPlayer(scored).map(({ own, group, kind, model }) => ({
      name: group,
      kind,
      model,
      ...figures(own),
      balanced: byMeasure((measure) => balancedMean(own, givenTo, measure)),
      goalByPartner: Array.from(
        Map.groupBy(own, ({ partner }) => partner),
        ([partner, paired]) => ({
          partner,
          n: paired.length,
          itemIds: itemsOf(paired),
          goal: meanOver(paired, (each) => scoreOf(givenTo(each), 'goal'), seed),
        }),
      ).sort((a, b) => compareNaturally(a.partner, b.partner)),
    })),
  };
}
export type MeanScores = ReturnType<typeof meanScores>;

/** Over every episode, rated or not. Only turns in which the player spoke count. */
export function wordsATurn(performances: readonly Performance[], seed: number) {
  return byPlayer(performances).map(({ own, group, kind }) => ({
    name: group,
    kind,
    itemIds: itemsOf(own),
    turns: sumOf(own, ({ speech }) => speech.turns),
    words: ratioOver(own, ({ speech }) => (speech.turns === 0 ? null : [speech.words, speech.turns]), seed),
  }));
}
