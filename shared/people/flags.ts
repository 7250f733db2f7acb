import { Counter } from '../rounds/select.ts';
import { medianOf } from '../statistics/percentile.ts';
import { formatCount } from '../text.ts';
import type { Protocol } from './protocol.ts';

const FEWEST_TIMED = 5;
const FEWEST_PEERS = 2;
const SHARE_OF_PEERS_PACE = 1 / 3;
/** With two shuffled options, an honest rater reaches this share of this many answers 6 times in 1,000. */
const ONE_POSITION = { share: 0.9, fewest: 12 };
/** Options in a fixed order may rightly favour one place, so there it takes every answer. */
const FEWEST_IN_FIXED_ORDER = 20;

export interface RaterFlag {
  kind: 'too-fast' | 'one-position' | 'failed-checks' | 'failed-qualification';
  /** The evidence, as a sentence. */
  detail: string;
}

export const FLAG_TITLES: Record<RaterFlag['kind'], string> = {
  'too-fast': 'too fast',
  'one-position': 'one position',
  'failed-checks': 'failed checks',
  'failed-qualification': 'failed qualification',
};

/** The median seconds an item; null where too few were timed to say. */
export const paceOf = (seconds: readonly number[]): number | null =>
  seconds.length < FEWEST_TIMED ? null : medianOf(seconds);

/** Under the owner's floor, on any items. */
export function underFloor(pace: number | null, { fastestSeconds }: Protocol): RaterFlag | null {
  if (pace === null || pace >= fastestSeconds) return null;
  return {
    kind: 'too-fast',
    detail: `Median ${formatCount(pace)} s an item; the floor is ${formatCount(fastestSeconds)} s.`,
  };
}

/** Far quicker than the others on the same set. */
export function aheadOfPeers(pace: number | null, peers: readonly number[]): RaterFlag | null {
  if (pace === null || peers.length < FEWEST_PEERS || pace >= medianOf(peers) * SHARE_OF_PEERS_PACE) return null;
  return {
    kind: 'too-fast',
    detail: `Median ${formatCount(pace)} s an item, where others take ${formatCount(medianOf(peers))} s.`,
  };
}

/** From the places of a rater's choices in the lists that they were shown. */
export function onePosition({
  shuffled,
  fixed,
}: {
  shuffled: readonly number[];
  fixed: readonly number[];
}): RaterFlag | null {
  for (const [places, { share, fewest }] of [
    [shuffled, ONE_POSITION],
    [fixed, { share: 1, fewest: FEWEST_IN_FIXED_ORDER }],
  ] as const) {
    const counts = new Counter<number>();
    for (const place of places) counts.add(place);
    const most = counts.highest;
    if (places.length < fewest || most < share * places.length) continue;
    const place = places.find((each) => counts.get(each) === most)! + 1;
    return {
      kind: 'one-position',
      detail: `Chose option ${place} in ${formatCount(most)} of ${formatCount(places.length)} answers.`,
    };
  }
  return null;
}

export function failedChecks(
  { right, total }: { right: number; total: number },
  { missesAllowed }: Protocol,
): RaterFlag | null {
  if (total - right <= missesAllowed) return null;
  return { kind: 'failed-checks', detail: `Missed ${total - right} of ${total} attention checks.` };
}
