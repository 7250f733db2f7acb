import { besideOrdinary, writeReport } from '../results.ts';

export const title = 'report, 100 sets';
export const floor = 'the report of an ordinary study';
export const target = 3;
export const isOneSize = true;

export async function measure({ study }) {
  const [ordinary, odd] = [study(), study('sets')];
  return { size: 'paper size', ...(await besideOrdinary(() => writeReport(ordinary), [() => writeReport(odd)], 2)) };
}
