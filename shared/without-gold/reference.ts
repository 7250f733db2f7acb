import { ABSTAINED } from '../analysis/label-table.ts';
import { similarityOn } from '../statistics/masi.ts';
import type { Scale } from '../statistics/ratings.ts';
import { sumOf } from '../sums.ts';

/** How often each code was given on one item. */
export type CodeCounts = ReadonlyMap<number, number>;

function without(tally: CodeCounts, code: number): CodeCounts {
  const rest = new Map(tally).set(code, tally.get(code)! - 1);
  if (rest.get(code) === 0) rest.delete(code);
  return rest;
}

/** What an answer earns against some people's answers, from 0 to 1. Null where those make no reference. */
export type Reference = (others: CodeCounts) => ((code: number) => number) | null;

/** Their plurality. Each of t tied leaders is worth 1/t, and a multiple choice earns its MASI similarity. */
export const plurality =
  (scale: Pick<Scale, 'members'>, ignoreAbstain: boolean): Reference =>
  (others) => {
    const votes = [...others].filter(([code]) => !ignoreAbstain || code !== ABSTAINED);
    if (votes.length === 0) return null;
    const most = Math.max(...votes.map(([, count]) => count));
    const leaders = votes.filter(([, count]) => count === most);
    return (code) => sumOf(leaders, ([leader]) => similarityOn(scale, code, leader)) / leaders.length;
  };

/** Their mean. An answer earns 1 less its distance as a share of the scale; one off the scale is as far as any could be. */
export function closenessToMean(scores: readonly number[]): Reference {
  const [lowest, highest] = [Math.min(...scores), Math.max(...scores)];
  return (others) => {
    const mean = meanOver(others, (code) => scores[code]!);
    if (mean === null) return null;
    const distance = (code: number) =>
      code >= 0 ? Math.abs(scores[code]! - mean) : Math.max(mean - lowest, highest - mean);
    return (code) => 1 - distance(code) / (highest - lowest);
  };
}

/** Over the answers for which there is a value. */
function meanOver(tally: CodeCounts, valueOf: (code: number) => number | null): number | null {
  let [total, answers] = [0, 0];
  for (const [code, count] of tally) {
    const value = valueOf(code);
    if (value === null) continue;
    total += count * value;
    answers += count;
  }
  return answers === 0 ? null : total / answers;
}

/** A row's score on one item. */
export interface ItemScore {
  value: number;
  /** How far a person who gave this code moves the score, times the number of people. They add up to 0. */
  influence(code: number): number;
}

/** The jackknife: each person is also a part of the reference that the others, and the models, are set against. */
function influences(people: CodeCounts, scoreWithout: (code: number) => number | null): ItemScore['influence'] {
  const scores = new Map(Array.from(people.keys(), (code) => [code, scoreWithout(code)]));
  const mean = meanOver(people, (code) => scores.get(code)!) ?? 0;
  const others = sumOf([...people.values()], (count) => count) - 1;
  return (code) => others * (mean - (scores.get(code) ?? mean));
}

/** Leaves each person out in turn, and scores that person and any model against the same others. Null with no reference. */
export function leaveOneOut(people: CodeCounts, reference: Reference) {
  const personAmong = (tally: CodeCounts) => meanOver(tally, (code) => reference(without(tally, code))?.(code) ?? null);
  const value = personAmong(people);
  if (value === null) return null;
  const references = new Map(Array.from(people.keys(), (code) => [code, reference(without(people, code))]));
  return {
    person: { value, influence: influences(people, (code) => personAmong(without(people, code))) },
    model(samples: CodeCounts): ItemScore {
      const scoreWithout = (code: number) => {
        const earns = references.get(code);
        return earns ? meanOver(samples, earns) : null;
      };
      return { value: meanOver(people, scoreWithout)!, influence: influences(people, scoreWithout) };
    },
  };
}

/** Any score that sets a model against all of an item's people at once. */
export const againstAll = (people: CodeCounts, scoreOf: (people: CodeCounts) => number): ItemScore => ({
  value: scoreOf(people),
  influence: influences(people, (code) => scoreOf(without(people, code))),
});
