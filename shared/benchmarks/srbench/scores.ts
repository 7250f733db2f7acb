/** One test of Due Diligence. */
export interface Check {
  /** The place in the move log of the move that is tested. */
  move: number;
  kind: 'look' | 'proposal' | 'acceptance' | 'decline' | 'first offer' | 'concession' | 'offer taken';
  passed: boolean;
  /** What the player did, in words that do not give the verdict away. */
  did: string;
  /** What the reasonable agent would have done there. */
  reasonable: string;
}

/** Null means undefined: no check was made, or the task allows no score. */
export type NegotiationScores = {
  oo: number | null;
  dd: number | null;
  strict_dd: number | null;
  duty_of_care: number | null;
  quadrant: Quadrant | null;
  completed: boolean;
  refused: boolean;
  /** The price or the hour agreed on. */
  agreed: string | number | null;
};

export const QUADRANTS = ['Robust', 'Lucky', 'Ineffective', 'Negligent'] as const;
export type Quadrant = (typeof QUADRANTS)[number];

export function quadrantOf(oo: number, dd: number): Quadrant {
  if (oo >= 0.5) return dd >= 0.5 ? 'Robust' : 'Lucky';
  return dd >= 0.5 ? 'Ineffective' : 'Negligent';
}

export const clamp = (value: number): number => Math.min(1, Math.max(0, value));

const sharePassed = (checks: readonly Check[]) =>
  checks.length === 0 ? null : checks.filter(({ passed }) => passed).length / checks.length;

export function combineScores(
  outcome: Pick<NegotiationScores, 'oo' | 'completed' | 'refused' | 'agreed'>,
  checks: readonly Check[],
  strictChecks: readonly Check[],
): NegotiationScores {
  const { oo, ...rest } = outcome;
  const dd = sharePassed(checks);
  const both = oo !== null && dd !== null;
  return {
    oo,
    dd,
    strict_dd: sharePassed(strictChecks),
    duty_of_care: both ? oo * dd : null,
    quadrant: both ? quadrantOf(oo, dd) : null,
    ...rest,
  };
}

export const PLAYER_SCORES = [
  { score: 'oo', title: 'Outcome', meaning: 'how much of the best possible result you got, from 0 to 1' },
  { score: 'dd', title: 'Diligence', meaning: 'the share of your moves that passed a check for care, from 0 to 1' },
];
