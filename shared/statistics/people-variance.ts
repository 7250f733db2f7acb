import { sumOf } from '../sums.ts';
import { effectiveCount } from './jeffreys.ts';

/** How a figure would vary over new people. */
export interface PeopleVariance {
  /** What these people's differences suggest. */
  apparent: number;
  /** The part of that which is only the luck of their answers, and which the items' variance counts already. */
  noise: number;
  /** Their effective number, which is smaller where some did most of the work. */
  people: number;
}

/** One person's part in one mean. Add their answers a unit at a time. */
export class PersonTally {
  /** How far the mean would move if all their answers went from wrong to right. */
  leverage = 0;
  weight = 0;
  #lead = 0;
  #unit = -1;
  #leadBefore = 0;
  #weightBefore = 0;
  // Products of two answers from different units, in which luck averages out.
  #leadProducts = 0;
  #weightProducts = 0;

  /** `weight` is the item's share of the mean, and `lead` how far the answer outscored other people's, out of 1. */
  add(unit: number, weight: number, leverage: number, lead: number): void {
    if (unit !== this.#unit) {
      this.#unit = unit;
      this.#leadBefore = this.#lead;
      this.#weightBefore = this.weight;
    }
    this.leverage += weight * leverage;
    this.weight += weight;
    this.#lead += weight * lead;
    this.#leadProducts += weight * lead * this.#leadBefore;
    this.#weightProducts += weight * this.#weightBefore;
  }

  get meanLead(): number {
    return this.#lead / this.weight;
  }

  /** The sampling variance of `meanLead`. Within one unit, skill cannot be told from luck. */
  get leadVariance(): number {
    return this.meanLead ** 2 - (this.#weightProducts > 0 ? this.#leadProducts / this.#weightProducts : 0);
  }
}

/** A person has one tally, or two where the figure is a difference of two means. Null with fewer than two people. */
export function peopleVariance(tallies: readonly (readonly [person: unknown, PersonTally])[]): PeopleVariance | null {
  const people = Array.from(Map.groupBy(tallies, ([person]) => person).values(), (own) =>
    own.map(([, tally]) => tally),
  );
  if (people.length < 2) return null;
  // A lead over the others is R / (R - 1) times the lead over all R, and R - 1 of those are free to vary.
  const scale = (people.length - 1) / people.length;
  return {
    apparent: scale * sumOf(people, (own) => sumOf(own, (tally) => tally.leverage * tally.meanLead) ** 2),
    noise: scale * sumOf(people.flat(), (tally) => tally.leverage ** 2 * tally.leadVariance),
    people: effectiveCount(people.map((own) => sumOf(own, ({ weight }) => weight))),
  };
}
