import type { RenderFunction } from '@observablehq/plot';
import type { Estimate } from '../statistics/estimate.ts';

export const PANEL_COLOUR = 'var(--blue)';
export const MODEL_COLOUR = 'var(--orange)';

export const colourOf = ({ kind }: { kind: string }): string => (kind === 'model' ? MODEL_COLOUR : PANEL_COLOUR);

/** Shape tells the kinds apart where colour cannot. */
export const symbolOf = ({ kind }: { kind: string }): string =>
  kind === 'model' ? 'circle' : kind.endsWith('majority') ? 'diamond' : kind === 'best' ? 'triangle' : 'square';

/** Room for the longest of these labels at 12 px. */
export const labelWidth = (labels: readonly string[]): number =>
  16 + 6.8 * labels.reduce((most, { length }) => Math.max(most, length), 0);

export const extentOf = (estimate: Estimate): number[] =>
  estimate.value === null ? [] : [estimate.low ?? estimate.value, estimate.high ?? estimate.value];

/** From the multiple of ten below the lowest value up to 100, so that the axis seldom moves as the scoring does. */
export function scoreDomain(values: readonly number[]): [number, number] {
  const lowest = values.reduce((least, value) => Math.min(least, value), 90);
  return [Math.max(lowest < 0 ? -Infinity : 0, 10 * Math.floor((lowest - 1) / 10)), 100];
}

/** Moves positions apart, in their order, until they are `gap` from each other and none is above `top`. */
export function spreadOut(positions: readonly number[], gap: number, top: number): number[] {
  const spread = [...positions];
  let ceiling = top;
  for (const index of [...positions.keys()].sort((a, b) => positions[b]! - positions[a]!)) {
    spread[index] = Math.min(positions[index]!, ceiling);
    ceiling = spread[index] - gap;
  }
  const below = Math.max(0, -Math.min(...spread));
  return spread.map((position) => position + below);
}

export interface Openable {
  /** What a click on it does. */
  open?(): void;
}

/** Options for a mark whose shapes, one for each of `targets`, are there to be clicked. */
export function opensOnClick(targets: readonly Openable[]) {
  const render: RenderFunction = (index, scales, values, dimensions, context, next) => {
    const group = next?.(index, scales, values, dimensions, context) ?? null;
    group?.childNodes.forEach((shape, at) => shape.addEventListener('click', () => targets[index[at]!]!.open?.()));
    return group;
  };
  return { className: 'opens-items', render };
}
