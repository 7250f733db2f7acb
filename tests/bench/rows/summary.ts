import { ask, besideReading } from '../results.ts';

export const title = 'Results summary, cold';
export const floor = 'read the answers';
export const target = 2;

export function measure({ runs, study }) {
  const path = study();
  return besideReading(path, () => ask(path, 'describeFindings'), runs);
}
