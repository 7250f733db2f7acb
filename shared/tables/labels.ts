import type { Verdict } from '../nouns/answer.ts';
import { foldLabel } from '../text.ts';

const ABSTENTIONS = new Set(['abstain', "can't tell", 'can’t tell', 'not attempted']);

/** Ask only once the label is known not to be an option: an option of the same name comes first. */
export const meansAbstained = (label: string): boolean => ABSTENTIONS.has(foldLabel(label));

/** The option that a label names, ignoring case and outer spaces. */
export function matchOption(label: string, options: readonly string[]): string | undefined {
  if (options.includes(label)) return label;
  const folded = foldLabel(label);
  return options.find((option) => foldLabel(option) === folded);
}

const VERDICTS = new Map<string, Verdict>([
  ['correct', 'correct'],
  ['incorrect', 'incorrect'],
  ['wrong', 'incorrect'],
  ['notattempted', 'not attempted'],
  ['abstain', 'not attempted'],
  ['abstained', 'not attempted'],
]);

export const readVerdict = (text: string): Verdict | null =>
  VERDICTS.get(text.toLowerCase().replace(/[\s_.-]/g, '')) ?? null;
