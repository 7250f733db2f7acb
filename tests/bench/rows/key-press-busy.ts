import { FRAME_MS, quantile, timeKeyPresses, uploadAll, withRaterServed, writeModelAnswers } from '../labelling.ts';

export const title = 'key press, p95, during an import and a report';
export const floor = 'one frame';
export const target = 2;

export const measure = (given) =>
  withRaterServed(given, async (served) => {
    const { owner } = served.api;
    const uploads = await uploadAll(served.api, writeModelAnswers(given.folder, 1));
    let [jobs, isBusy] = [null, true];
    const times = await timeKeyPresses(served, (done) => {
      jobs ??= owner('runImport', { uploads, skipBad: false })
        .then(() => owner('prepareReport'))
        .finally(() => (isBusy = false));
      return isBusy && done < 1000;
    });
    await jobs;
    return { work: quantile(times, 0.95), floor: FRAME_MS };
  });
