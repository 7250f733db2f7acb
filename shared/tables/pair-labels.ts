import { foldLabel } from '../text.ts';
import { labelIdentity, meansAbstained } from './labels.ts';

// What files call the winner of a pair.

const TEXT_NOUN = '(?:model|assistant|system|response|answer|output|completion|summary|text|option|choice)';
const TIE_WORDS =
  /^(?:tie[ds]?\b.*|draw|equal(?:ly .*)?|same|both(?:[ _-]?(?:good|bad))?|neither|no[ _]preference|平局)$/;

/** Each with its twin for the other text. A bare number is not among them: 1 may be the first, or the second after 0. */
const TWINS = [
  [new RegExp(`^(?:${TEXT_NOUN}[ _-]?)?\\(?a\\)?$`, 'i'), new RegExp(`^(?:${TEXT_NOUN}[ _-]?)?\\(?b\\)?$`, 'i')],
  [new RegExp(`^${TEXT_NOUN}[ _-]?(?:1|one)$`, 'i'), new RegExp(`^${TEXT_NOUN}[ _-]?(?:2|two)$`, 'i')],
  [/^(?:first|left)$/i, /^(?:second|right)$/i],
];

export const TIE_PLACE = 2;

/** 0 for a word that plainly means the first text, 1 for the second, 2 for a tie, and otherwise -1. */
export function placeOfPairWord(label: string): number {
  if (TIE_WORDS.test(foldLabel(label))) return TIE_PLACE;
  return Math.max(...TWINS.map((twins) => twins.findIndex((words) => words.test(label))));
}

/** Whether two columns' names say that the one taken for the first text is the second, as `b` and `a` do. */
const areReversed = ([first, second]: readonly string[]) =>
  (/b$/i.test(first!) && /a$/i.test(second!)) || (first!.endsWith('2') && second!.endsWith('1'));

const startsFromZero = ([first]: readonly string[]) => first!.endsWith('0');

/**
 * The labels for the first text, the second and any ties; null where the file leaves room for doubt. `firm` labels are
 * people's and the gold, and must all fit. Those of models may be anything. `headers` are the two texts' columns.
 */
export function pairOptionsOf(firm: readonly string[], ofModels: readonly string[], headers: readonly string[]) {
  const seen = [...firm, ...ofModels].filter((label) => !meansAbstained(label));
  if (seen.length === 0) return ['first', 'second', 'tie'];
  const numbers = new Set(seen.map(labelIdentity).filter((identity) => typeof identity === 'number'));
  const isOneAndTwo = numbers.size === 2 && numbers.has(1) && numbers.has(2);

  function placeOf(label: string): number {
    const named = headers.findIndex((header) => foldLabel(header) === foldLabel(label));
    if (named >= 0) return named;
    const identity = labelIdentity(label);
    const place = typeof identity === 'number' && isOneAndTwo ? identity - 1 : placeOfPairWord(label);
    const isInDoubt = areReversed(headers) || (startsFromZero(headers) && /\d$/.test(label));
    return isInDoubt && place < TIE_PLACE ? -1 : place;
  }

  const fitting = seen.filter((label) => placeOf(label) >= 0);
  if (fitting.length === 0 || firm.some((label) => seen.includes(label) && !fitting.includes(label))) return null;
  const [first = 'first', second = 'second'] = [0, 1].map((place) => fitting.find((label) => placeOf(label) === place));
  const ties = Map.groupBy(
    fitting.filter((label) => placeOf(label) === TIE_PLACE),
    labelIdentity,
  );
  return [first, second, ...ties.values().map(([label]) => label!)];
}
