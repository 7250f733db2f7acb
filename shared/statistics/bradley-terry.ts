import { sum } from '../sums.ts';

/** Two players by their places, and how much each won of the other. A tie is half a win to each. */
export interface Meeting {
  first: number;
  second: number;
  firstWon: number;
  secondWon: number;
}

/** Why no finite strengths fit best, and the players to blame: a group that is cut off from the rest, or from a win. */
export interface NoStrengths {
  reason: 'not_connected' | 'never_wins' | 'never_loses';
  players: number[];
}

interface Opponent {
  player: number;
  won: number;
  lost: number;
}

const TOLERANCE = 1e-9;
const MOST_SWEEPS = 20_000;

function opponentsOf(count: number, meetings: readonly Meeting[]): Opponent[][] {
  const opponents = Array.from({ length: count }, (): Opponent[] => []);
  for (const { first, second, firstWon, secondWon } of meetings) {
    if (firstWon + secondWon === 0) continue;
    opponents[first]!.push({ player: second, won: firstWon, lost: secondWon });
    opponents[second]!.push({ player: first, won: secondWon, lost: firstWon });
  }
  return opponents;
}

function reachedFrom(start: number, opponents: readonly Opponent[][], isLink: (opponent: Opponent) => boolean) {
  const reached = new Set([start]);
  for (const player of reached) for (const each of opponents[player]!) if (isLink(each)) reached.add(each.player);
  return [...reached];
}

const LINKS = [
  ['not_connected', () => true],
  ['never_wins', ({ won }: Opponent) => won > 0],
  ['never_loses', ({ lost }: Opponent) => lost > 0],
] as const;

/** The smallest group to blame, where `bradleyTerry` gives nothing. */
export function whyNoStrengths(count: number, meetings: readonly Meeting[]): NoStrengths {
  const opponents = opponentsOf(count, meetings);
  const closedGroups = LINKS.flatMap(([reason, isLink]) =>
    opponents.map((_, start) => ({ reason, players: reachedFrom(start, opponents, isLink).sort((a, b) => a - b) })),
  ).filter(({ players }) => players.length < opponents.length);
  const cutOff = closedGroups.filter(({ reason }) => reason === 'not_connected');
  return (cutOff.length > 0 ? cutOff : closedGroups).reduce((a, b) => (b.players.length < a.players.length ? b : a));
}

/**
 * Maximum-likelihood strengths (Bradley and Terry, 1952) of two or more players, as natural logs that sum to 0, by the
 * iteration of Newman (2023). `start` is a fit to like data, from which it takes fewer steps.
 * They exist only if a chain of wins leads from every player to every other (Ford, 1957).
 */
export function bradleyTerry(count: number, meetings: readonly Meeting[], start?: readonly number[]): number[] | null {
  const opponents = opponentsOf(count, meetings);
  if (LINKS.some(([, isLink]) => reachedFrom(0, opponents, isLink).length < count)) return null;
  const odds = opponents.map((_, player) => Math.exp(start?.[player] ?? 0));
  for (let sweep = 0, change = Infinity; change > TOLERANCE && sweep < MOST_SWEEPS; sweep++) {
    change = 0;
    for (const [player, own] of opponents.entries()) {
      let [gained, given] = [0, 0];
      for (const { player: other, won, lost } of own) {
        const both = odds[player]! + odds[other]!;
        gained += (won * odds[other]!) / both;
        given += lost / both;
      }
      change = Math.max(change, Math.abs(gained / given / odds[player]! - 1));
      odds[player] = gained / given;
    }
  }
  const logs = odds.map(Math.log);
  const centre = sum(logs) / count;
  return logs.map((each) => each - centre);
}
