// Work on results, each on a study that is opened afresh, so that nothing is kept from an earlier run.
import { agreementOfFile } from '../../main/features/results/agreement/file-agreement.ts';
import { reportHtml } from '../../main/features/sharing/report/html.ts';
import { assembleReport } from '../../main/features/sharing/report/report.ts';
import { withStudy } from '../../main/store/study-file.ts';
import { TableSettings } from '../../shared/import-settings.ts';
import { ownerOf } from '../support/panel.ts';
import { bestTimes } from './measure.ts';

export const writeReport = (path) =>
  withStudy(path, (study) => reportHtml(assembleReport(study, { facets: null, everyMetric: false })));

export const ask = (path, name, input) => withStudy(path, (study) => ownerOf(study)(name, input));

export const agree = (path, level) => agreementOfFile(path, { ...TableSettings.parse({}), level, seed: 1 });

/** The time of `work`, beside that of reading the study's answers. */
export async function besideReading(path, work, runs) {
  let answers = 0;
  const read = () =>
    withStudy(path, (study) => {
      answers = 0;
      const rows = study.sql('SELECT item_id, rater_id, state, value FROM answer').raw().iterate();
      while (!rows.next().done) answers++;
    });
  const [own, floor] = await bestTimes([work, read], runs);
  return { work: own, floor, size: `${answers.toLocaleString('en-US')} answers` };
}

/** The slowest of the `odd` pieces of work, beside the `ordinary` one. */
export async function besideOrdinary(ordinary, odd, runs) {
  const [floor, ...times] = await bestTimes([ordinary, ...odd], runs);
  return { work: Math.max(...times), floor };
}
