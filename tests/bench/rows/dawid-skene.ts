import { labelsFromTable } from '../../../main/features/results/agreement/labels-from-table.ts';
import { readTable } from '../../../main/files/document.ts';
import { panelRatings } from '../../../shared/analysis/panel-ratings.ts';
import { TableSettings } from '../../../shared/import-settings.ts';
import { dawidSkene } from '../../../shared/statistics/dawid-skene.ts';
import { bestTimes } from '../measure.ts';

export const title = 'Dawid-Skene, one round';
export const floor = 'tally each rater’s labels';
export const target = (scale) => (scale < 10 ? null : 10);

const ROUNDS = 30;

function tally({ rater, code, raterCount }) {
  const counts = new Float64Array(3 * raterCount);
  for (let row = 0; row < code.length; row++) counts[3 * rater[row] + code[row]]++;
  return counts;
}

export async function measure({ scale, runs, labels }) {
  const count = 100_000 * scale;
  const settings = TableSettings.parse({});
  const ratings = panelRatings(labelsFromTable(await readTable(labels(count), settings), settings).table, 'human');
  const fit = () => dawidSkene(ratings, { tolerance: 0, maxRounds: ROUNDS });
  const passes = () => Array.from({ length: ROUNDS }, () => tally(ratings));
  const [work, least] = await bestTimes([fit, passes], runs + 2);
  return { work: work / ROUNDS, floor: least / ROUNDS, size: `${count.toLocaleString('en-US')} labels` };
}
