import { sumOf } from '../sums.ts';
import { weightsFor } from './figures.ts';
import { parsedAnswers, samePlaces, type Scoresheet } from './scoresheet.ts';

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

/** What guessing would come to on the shared items: for one guesser, and for a majority of as many as voted on each. */
export function chanceOutcomes(sheet: Scoresheet) {
  const { strict } = sheet.rule;
  const places = samePlaces(sheet).filter((place) => sheet.rows.some((row) => parsedAnswers(row, place) > 0));
  const optionsAt = (place: number) => sheet.table.items[place]!.options.length;
  // An item that only verdicts score may have no options, and then no chance level.
  if (places.length === 0 || places.some((place) => optionsAt(place) < 2)) return { single: null, majority: null };

  const design = sheet.hasPanel ? weightsFor(sheet, sheet.majority) : null;
  const weightAt = (place: number) => design?.weights[place] ?? 1;
  const total = sumOf(places, weightAt);
  const known = new Map<string, number>();
  const single = { correct: 0, tied: 0, byLot: 0, wrong: 0 };
  const majority = { ...single };
  for (const place of places) {
    const votes = Math.max(sheet.table.items[place]!.planned ?? 1, parsedAnswers(sheet.individual, place));
    const options = optionsAt(place);
    const key = `${votes} of ${options}`;
    const decided = known.get(key) ?? chanceOfWinner(votes, options, strict);
    known.set(key, decided);
    const share = weightAt(place) / total;
    single.correct += share / options;
    majority.correct += (share * decided) / options;
    majority.tied += share * (1 - decided);
    if (!strict) majority.byLot += (share * (1 - decided)) / options;
  }
  for (const shares of [single, majority]) shares.wrong = 1 - shares.correct - shares.tied;
  return { single, majority: sheet.hasPanel ? majority : null };
}
