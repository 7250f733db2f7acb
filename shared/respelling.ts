import { joinLabels } from './cards.ts';
import { findNearMatches } from './people/similar-names.ts';
import { splitLabels } from './nouns/answer.ts';
import type { Question } from './nouns/question.ts';

/** An option's text was corrected, and it is still the same option. */
export interface Respelling {
  from: string;
  to: string;
}

/** They differ by case, spacing, punctuation or one slip of the finger. Among numbers, any difference is meant. */
const isTypoOf = (from: string, to: string) => !/\d/.test(from + to) && findNearMatches([to], [from]).length > 0;

/**
 * For each option that has gone, the one that seems to have taken its place: a new one that looks like it, else the new one
 * in its position, else an old one that it was a misspelling of. Only the first kind `isTypo`, and is taken unasked.
 */
export function pairOptions(before: readonly string[], after: readonly string[]): (Respelling & { isTypo: boolean })[] {
  const added = new Set(after.filter((option) => !before.includes(option)));
  const alike = new Map<string, string>();
  const gone = before.filter((option) => !after.includes(option));
  for (const from of gone) {
    const to = added.values().find((option) => isTypoOf(from, option));
    if (to !== undefined && added.delete(to)) alike.set(from, to);
  }
  const [rest, free] = [gone.filter((from) => !alike.has(from)), [...added]];
  const inPlaceOf = (from: string) =>
    rest.length === free.length ? free[rest.indexOf(from)] : free.find((to) => to === after[before.indexOf(from)]);
  return gone.flatMap((from) => {
    const to = alike.get(from) ?? inPlaceOf(from) ?? after.find((option) => isTypoOf(from, option));
    return to === undefined ? [] : [{ from, to, isTypo: alike.has(from) }];
  });
}

/** `same` is the owner's word that the question is the same one, if they gave it. */
export const respellingsIn = (before: readonly string[], after: readonly string[], same: boolean | undefined) =>
  pairOptions(before, after).filter(({ isTypo }) => same ?? isTypo);

export const respelled = (label: string, { from, to }: Respelling): string => (label === from ? to : label);

export const respelledOptions = (options: readonly string[], respelling: Respelling): string[] => [
  ...new Set(options.map((option) => respelled(option, respelling))),
];

/** A stored answer, with each of its labels as `labelOf` gives it. */
export const mapLabels = (
  { kind }: Pick<Question, 'kind'>,
  value: string,
  labelOf: (label: string) => string,
): string => (kind === 'multiple' ? joinLabels([...new Set(splitLabels(value).map(labelOf))]) : labelOf(value));

/** A whole list of options from any earlier time, place for place as they are spelled after these respellings. */
export const optionsSince = (options: readonly string[], respellings: readonly Respelling[]): string[] =>
  respellings.reduce(
    (list, each) => (list.includes(each.to) ? list : list.map((option) => respelled(option, each))),
    [...options],
  );

/** The option that each earlier spelling means. A spelling that is an option again means that one. */
export function formerSpellings(options: readonly string[], respellings: readonly Respelling[]): Map<string, string> {
  const former = new Map<string, string>();
  for (const each of respellings) {
    for (const [from, to] of former) former.set(from, respelled(to, each));
    former.set(each.from, each.to);
  }
  return new Map([...former].filter(([from, to]) => !options.includes(from) && options.includes(to)));
}
