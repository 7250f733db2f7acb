import { besideReading, writeReport } from '../results.ts';

export const title = 'report, every facet';
export const floor = 'read the answers';
export const target = 6;

export function measure({ scale, runs, study }) {
  const path = study();
  return besideReading(path, () => writeReport(path), scale > 1 ? 1 : runs);
}
