import { join } from 'node:path';
import { generateShape, SHAPES } from '../generate.ts';
import { agree, besideOrdinary } from '../results.ts';

export const title = 'agree, 50,000 distinct scale values';
export const floor = 'a scale of 5 steps';
export const target = 3;
export const isOneSize = true;

export async function measure({ runs, folder }) {
  const steps = generateShape(join(folder, 'steps.csv'), 50_000, SHAPES.steps(5));
  const continuous = generateShape(join(folder, 'continuous.csv'), 50_000, SHAPES.continuous);
  const odd = ['nominal', 'ordinal', 'interval'].map((level) => () => agree(continuous, level));
  return { size: '50,000 labels', ...(await besideOrdinary(() => agree(steps, 'interval'), odd, runs)) };
}
