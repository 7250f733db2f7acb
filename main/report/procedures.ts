import { writeFileSync } from 'node:fs';
import { readingJob } from '../procedure.ts';
import { reportHtml } from './html.ts';
import { assembleReport } from './report.ts';
import { ReportRequest } from './request.ts';

export const reportProcedures = {
  prepareReport: readingJob(ReportRequest, ({ study, transfers, progress }, request) => {
    const html = reportHtml(assembleReport(study, request, progress));
    return transfers.offer(`${study.name}-report.html`, (path) => writeFileSync(path, html));
  }),
};
