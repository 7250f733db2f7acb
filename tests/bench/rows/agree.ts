import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { bestTimes } from '../measure.ts';
import { agree } from '../results.ts';

export const title = 'agree, every interval';
export const floor = 'read and parse the CSV';
export const target = (scale) => (scale < 10 ? 4 : 2);

export async function measure({ scale, runs, labels }) {
  const count = 100_000 * scale;
  const path = labels(count);
  const parse = () => Papa.parse(readFileSync(path, 'utf8'), { delimiter: ',' });
  const [work, least] = await bestTimes([() => agree(path, 'nominal'), parse], runs + 1);
  return { work, floor: least, size: `${count.toLocaleString('en-US')} labels` };
}
