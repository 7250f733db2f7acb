import { samePlaces, scoredAnswers, type Scoresheet } from './baseline-scores.ts';
import type { MajorityRule } from './majority.ts';

/** Poisson probabilities from 0 to `most`, through logs so that a large mean does not underflow. */
function poisson(mean: number, most: number): number[] {
  let log = -mean;
  return Array.from({ length: most + 1 }, (_, count) => Math.exp(count === 0 ? log : (log += Math.log(mean / count))));
}

/**
 * The chance that random votes give a winner, and not a tie. Equal-odds multinomial counts are independent Poisson
 * counts, given their total; so for each count of the winner, convolve the other options' counts, each held below it.
 */
export function chanceOfWinner(votes: number, options: number, strict: boolean): number {
  if (options === 1) return 1;
  const each = poisson(votes / options, votes);
  let chance = 0;
  for (let top = strict ? Math.floor(votes / 2) + 1 : 1; top <= votes; top++) {
    const rest = votes - top;
    if (each[top]! < 1e-18 || rest > (options - 1) * (top - 1)) continue;
    let totals = Float64Array.of(1);
    for (let other = 1; other < options; other++) {
      const next = new Float64Array(Math.min(rest + 1, totals.length + top - 1));
      totals.forEach((soFar, total) => {
        for (let count = 0; count < top && total + count <= rest; count++) next[total + count]! += soFar * each[count]!;
      });
      totals = next;
    }
    chance += options * each[top]! * totals[rest]!;
  }
  return chance / poisson(votes, votes)[votes]!;
}

/** The expected shares of right answers and of ties. MSR is 100 × (correct + d × tied). */
export interface Chance {
  correct: number;
  tied: number;
}

export const chanceMsr = ({ correct, tied }: Chance, credit: number): number => 100 * (correct + credit * tied);

/** What guessing would score on the shared items: for one guesser, and for a majority of as many as voted on each. */
export function chanceMarks(sheet: Scoresheet, { strict }: MajorityRule) {
  const places = samePlaces(sheet).filter((place) => sheet.rows.some((row) => scoredAnswers(row, place) > 0));
  const optionsAt = (place: number) => sheet.table.items[place]!.options.length;
  // An item that only verdicts score may have no options, and then no chance level.
  if (places.length === 0 || places.some((place) => optionsAt(place) < 2)) return { single: null, majority: null };

  const known = new Map<string, number>();
  const [single, majority]: [Chance, Chance] = [
    { correct: 0, tied: 0 },
    { correct: 0, tied: 0 },
  ];
  for (const place of places) {
    const [votes, options] = [Math.max(1, scoredAnswers(sheet.individual, place)), optionsAt(place)];
    const key = `${votes} of ${options}`;
    const decided = known.get(key) ?? chanceOfWinner(votes, options, strict);
    known.set(key, decided);
    single.correct += 1 / options / places.length;
    majority.correct += decided / options / places.length;
    majority.tied += (1 - decided) / places.length;
  }
  return { single, majority: sheet.hasPanel ? majority : null };
}
