import { join } from 'node:path';
import { generateShape, SHAPES } from '../generate.ts';
import { agree, besideOrdinary } from '../results.ts';

export const title = 'agree, 200 categories';
export const floor = '5 categories';
export const target = 3;
export const isOneSize = true;

export async function measure({ runs, folder }) {
  const [few, many] = [5, 200].map((count) => {
    const path = generateShape(join(folder, `categories-${count}.csv`), 50_000, SHAPES.categories(count));
    return () => agree(path, 'nominal');
  });
  return { size: '50,000 labels', ...(await besideOrdinary(few, [many], runs)) };
}
