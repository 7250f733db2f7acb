import { facetValue } from '../nouns/item.ts';
import type { BootstrapOptions } from '../statistics/bootstrap.ts';
import { compareNaturally, formatCountRange } from '../text.ts';
import { errorOf, type JudgedRow } from './sheet.ts';
import type { AuditSource, Case, Measure } from './source.ts';
import { SHARE, weightedMean } from './weighted.ts';

/** A facet with more values than this is an id, or text. */
const MOST_VALUES = 40;

export type Topics = Pick<AuditSource, 'focus' | 'positionOf'>;

interface Split {
  title: string;
  partOf(row: JudgedRow): string | null;
}

/** The facets that tell these cases apart, with their values. */
export function facetsOf(cases: readonly Case[]): { name: string; values: string[] }[] {
  const seen = new Map<string, Set<string>>();
  for (const facets of new Set(cases.map((each) => each.facets))) {
    for (const [name, value] of Object.entries(facets))
      seen.set(name, (seen.get(name) ?? new Set<string>()).add(value));
  }
  return [...seen]
    .filter(([, { size }]) => size > 1 && size <= MOST_VALUES)
    .map(([name, values]) => ({ name, values: [...values].sort(compareNaturally) }))
    .sort((a, b) => compareNaturally(a.name, b.name));
}

function byLength(rows: readonly JudgedRow[]): Split {
  const lengths = Float64Array.from(rows.flatMap(({ head }) => head.length ?? [])).sort();
  const [short = 0, medium = 0] = [1, 2].map((third) => lengths[Math.ceil((third * lengths.length) / 3) - 1]);
  return {
    title: 'Error by length of the judged text',
    partOf({ head: { length } }) {
      if (length === null) return null;
      const [least, most] =
        length <= short ? [lengths[0]!, short] : length <= medium ? [short + 1, medium] : [medium + 1, lengths.at(-1)!];
      return `${formatCountRange({ least, most })} characters`;
    },
  };
}

function splitsOf(rows: readonly JudgedRow[], { focus, positionOf = 'the option' }: Topics): Split[] {
  const verdictsOfFocus = focus && {
    title: focus.title,
    partOf: ({ head, judged }: JudgedRow) => `${facetValue(head, focus.facet) ?? 'other'}, judged “${judged}”`,
  };
  const cases = rows.map(({ head }) => head);
  // In a table, the judged model is itself a facet.
  const otherFacets = facetsOf(cases).filter(({ name }) => cases.some((each) => facetValue(each, name) !== each.model));
  return [
    ...(verdictsOfFocus ? [verdictsOfFocus] : []),
    { title: 'Error by judged model', partOf: ({ head }) => head.model },
    ...otherFacets.map(({ name }) => ({
      title: `Error by ${name}`,
      partOf: ({ head }: JudgedRow) => facetValue(head, name),
    })),
    byLength(rows),
    {
      title: `Error by position of ${positionOf}`,
      partOf: ({ position }) => (position ? `Place ${position}` : null),
    },
  ];
}

const withoutCommas = (text: string) => text.replace(/(?<=\d),(?=\d{3})/g, '');

/** Where the judge goes wrong: its share of errors, or on a scale its mean distance from people, part by part. */
export function breakdownsOf(rows: readonly JudgedRow[], measure: Measure, topics: Topics, options: BootstrapOptions) {
  const resolved = rows.filter((row) => errorOf(row, measure) !== null);
  return splitsOf(resolved, topics).flatMap(({ title, partOf }) => {
    const groups = [...Map.groupBy(resolved, partOf)].flatMap(([part, members]) =>
      part === null ? [] : [{ part, members }],
    );
    if (groups.length < (title === topics.focus?.title ? 1 : 2)) return [];
    const parts = groups
      .sort((a, b) => compareNaturally(withoutCommas(a.part), withoutCommas(b.part)))
      .map(({ part, members }) => ({
        part,
        items: members.length,
        error: weightedMean(members, (row) => errorOf(row, measure)!, options, measure.values ? null : SHARE),
      }));
    return [{ title, parts }];
  });
}

/** The rows that one part of a breakdown counts. */
export function rowsInPart(
  rows: readonly JudgedRow[],
  measure: Measure,
  topics: Topics,
  { table, name }: { table: string; name: string },
): JudgedRow[] {
  const resolved = rows.filter((row) => errorOf(row, measure) !== null);
  const split = splitsOf(resolved, topics).find(({ title }) => title === table);
  return resolved.filter((row) => split?.partOf(row) === name);
}
