import { writeFileSync } from 'node:fs';
import { z } from 'zod';
import { logChange } from '../../../store/owner-log.ts';
import { NoInput, ownerCall, readingJob } from '../../procedure.ts';
import { ReportRequest } from '../../results/report-request.ts';
import { arrange } from './arrange.ts';
import { drawCharts } from './charts.ts';
import { reportHtml } from './html.ts';
import { assembleReport } from './report.ts';
import { shareStudy } from './sharing.ts';
import { StudyRecord, studyRecord } from './study-record.ts';

const ReadingRequest = ReportRequest.extend({ everyChart: z.boolean().default(false) });

export const reportProcedures = {
  readReport: readingJob(ReadingRequest, ({ study, progress }, request) =>
    drawCharts(
      arrange(assembleReport(study, { ...request, everyMetric: false }, progress).sections),
      request.everyChart,
    ),
  ),

  prepareReport: readingJob(ReadingRequest, async ({ study, transfers, progress }, request) => {
    const html = await reportHtml(
      assembleReport(study, { ...request, everyMetric: false }, progress),
      request.everyChart,
    );
    return transfers.offer(`${study.name}-report.html`, (path) => writeFileSync(path, html));
  }),

  prepareShareableCopy: readingJob(NoInput, async ({ study, transfers }) => {
    const cautions: string[] = [];
    const file = await transfers.offer(`${study.name} shared.jury`, (path) =>
      cautions.push(...shareStudy(study, path)),
    );
    return { file, cautions };
  }),

  readStudyRecord: ownerCall(NoInput, ({ study }) => studyRecord.read(study)),

  saveStudyRecord: ownerCall(StudyRecord, ({ study }, record) =>
    study.write(() => {
      studyRecord.write(study, record);
      logChange(study, 'Edited the record of recruitment, pay and ethics');
    }),
  ),
};
