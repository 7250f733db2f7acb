import { type Field, isPlain, textsOf } from './fields.ts';
import type { ColumnChoice } from './roles.ts';

const TEXT_WORDS = /response|output|answer|completion|summary|reply|conversation|generation/i;
const WRITER_WORDS = /model|system|generator|writer|author/i;
const PROMPT_WORDS = /^(prompt|instruction|input|question|query|context)s?$/i;
const LONGEST_LABEL = 20;

/** The only two fields with these words whose names differ as `response_a` and `response_b`, or `output1` and `output2`, do. */
function twinsAmong(fields: readonly Field[], words: RegExp): Field[] {
  const numbered = fields.filter(({ name }) => words.test(name) && /[\W_][a-c]$|\d$/i.test(name));
  const groups = Map.groupBy(numbered, ({ name }) => name.slice(0, -1)).values();
  const twins = groups.find(({ length }) => length === 2) ?? [];
  return twins.toSorted((a, b) => a.name.localeCompare(b.name, 'en'));
}

/** Whether every value names two writers, as `a_b` or `a vs b`, and some writer is on each side in turn. */
function holdsWriters(field: Field): boolean {
  const sides = field.values.every(isPlain) ? textsOf(field).map((text) => text.split(/_| vs\.? /)) : [];
  const firsts = new Set(sides.map(([first]) => first));
  return sides.every(({ length }) => length === 2) && sides.some(([, second]) => firsts.has(second));
}

/** Two texts to compare, with their prompt and writers, where the columns' names suggest them. */
export function proposePair(fields: readonly Field[]): ColumnChoice[] {
  const long = fields.filter((field) => textsOf(field).some(({ length }) => length > LONGEST_LABEL));
  const [first, second] = twinsAmong(long, TEXT_WORDS);
  if (!first || !second) return [];
  const others = fields.filter((field) => field !== first && field !== second);
  const writers = twinsAmong(others, WRITER_WORDS);
  const both = writers.length > 0 ? undefined : others.find(holdsWriters);
  return [
    ...others
      .filter(({ name }) => PROMPT_WORDS.test(name))
      .map(({ name }) => ({ role: 'text' as const, column: name })),
    { role: 'first', column: first.name },
    { role: 'second', column: second.name },
    ...writers.map(({ name }, at) => ({ role: at === 0 ? 'first-by' : 'second-by', column: name }) as const),
    ...(both ? [{ role: 'by' as const, column: both.name }] : []),
  ];
}
