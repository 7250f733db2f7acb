import type { Figure } from './baseline-figure.ts';
import type { Score } from './baseline.ts';

/** The figure after d has moved by `step`. Its value is exact; its interval only moves along, until it is drawn anew. */
export function slide(figure: Figure, step: number): Figure {
  const { estimate, perCredit } = figure;
  if (estimate.value === null || step === 0) return figure;
  const move = (limit: number | null) => (limit === null ? null : limit + step * perCredit);
  const value = estimate.value + step * perCredit;
  return { ...figure, estimate: { value, low: move(estimate.low), high: move(estimate.high) } };
}

/** The panel's rows first, then the models from the highest MSR down. */
export function ranked<Row extends Score>(rows: readonly Row[]): Row[] {
  const msr = (row: Row) => row.msr.estimate.value ?? -1;
  const models = rows.filter(({ kind }) => kind === 'model').sort((a, b) => msr(b) - msr(a));
  return [...rows.filter(({ kind }) => kind !== 'model'), ...models];
}
