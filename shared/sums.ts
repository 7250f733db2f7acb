export const sumOf = <Each>(list: readonly Each[], term: (each: Each) => number): number =>
  list.reduce((total, each) => total + term(each), 0);

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

export const meanOf = (values: readonly number[]): number => sum(values) / values.length;

/** How often each value occurs, in the order first met. */
export function countEach<Value>(values: Iterable<Value>): Map<Value, number> {
  const counts = new Map<Value, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}
