import { expect, test } from 'vitest';
import { seededRandom } from '../../../shared/random.ts';
import { bradleyTerry, whyNoStrengths } from '../../../shared/statistics/bradley-terry.ts';

const meetingsOf = (rows) =>
  rows.map(([first, second, firstWon, secondWon]) => ({ first, second, firstWon, secondWon }));

test('along a chain, each lead is the log of its odds', () => {
  const [a, b, c] = bradleyTerry(
    3,
    meetingsOf([
      [0, 1, 3, 1],
      [1, 2, 0.5, 4.5],
    ]),
  );
  expect([a - b, b - c, a + b + c]).toEqual([Math.log(3), Math.log(1 / 9), 0].map((value) => expect.closeTo(value, 7)));
});

test('at the fit, each player is expected to win as much as they did', () => {
  const random = seededRandom('tournaments');
  for (let count = 2; count < 30; count += 3) {
    const ring = Array.from({ length: count }, (_, at) => [at, (at + 1) % count, 0.1 + 50 * random(), 0.1 + random()]);
    const meetings = meetingsOf([...ring, [0, count >> 1, 7, 0]]);
    const strengths = bradleyTerry(count, meetings);
    const surplus = Array(count).fill(0);
    for (const { first, second, firstWon, secondWon } of meetings) {
      const more = firstWon - (firstWon + secondWon) / (1 + Math.exp(strengths[second] - strengths[first]));
      surplus[first] += more;
      surplus[second] -= more;
    }
    expect(Math.max(...surplus.map(Math.abs))).toBeLessThan(1e-5);
  }
});

test.each([
  [
    'not_connected',
    [3, 4],
    [
      [0, 1, 1, 1],
      [1, 2, 1, 1],
      [3, 4, 1, 0],
    ],
  ],
  [
    'never_wins',
    [2],
    [
      [0, 1, 1, 1],
      [1, 2, 3, 0],
      [0, 3, 1, 1],
      [3, 4, 1, 1],
    ],
  ],
  [
    'never_loses',
    [4],
    [
      [0, 1, 1, 1],
      [1, 2, 1, 1],
      [2, 3, 1, 1],
      [3, 4, 0, 2],
    ],
  ],
  // Everyone has won and lost, but two never lose to the other three.
  [
    'never_loses',
    [0, 1],
    [
      [0, 1, 1, 1],
      [1, 2, 5, 0],
      [2, 3, 1, 1],
      [3, 4, 1, 1],
    ],
  ],
])('there are none where %s: %j', (reason, players, rows) => {
  expect(bradleyTerry(5, meetingsOf(rows))).toBeNull();
  expect(whyNoStrengths(5, meetingsOf(rows))).toEqual({ reason, players });
});
