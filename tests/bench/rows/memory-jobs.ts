import { warn } from '../../../main/app/cli/output.ts';
import { megabytesOf, uploadAll, withRaterServed, writeModelAnswers } from '../labelling.ts';

export const title = 'peak memory in a report, export, search or import';
export const floor = 'the limit';
export const unit = 'MB';
export const target = 1;

export async function measure(given) {
  const jobs = {
    report: ({ owner }) => owner('prepareReport'),
    export: ({ owner }) => owner('prepareExport', { kind: 'answers', format: 'csv', pseudonyms: false }),
    search: ({ owner }) => owner('searchItems', { setId: null, text: 'story', where: [], status: null, among: null }),
    import: async (api) =>
      api.owner('runImport', {
        uploads: await uploadAll(api, writeModelAnswers(given.folder, given.scale)),
        skipBad: false,
      }),
  };
  const peaks = [];
  for (const [name, job] of Object.entries(jobs)) {
    const peak = await withRaterServed(given, ({ server, api }) =>
      job(api).then(() => ({ work: megabytesOf(server.pid, 'VmHWM'), floor: 600 })),
    );
    warn(`  ${name}: ${Math.round(peak.work)} MB`);
    peaks.push(peak);
  }
  return peaks.sort((a, b) => b.work - a.work)[0];
}
