import { z } from 'zod';
import { ExportFormat, ExportKind } from '../../shared/export-kinds.ts';
import { readingJob } from '../procedure.ts';
import { exportToFile } from './export.ts';

export const exportProcedures = {
  prepareExport: readingJob(
    z.object({ kind: ExportKind, format: ExportFormat, pseudonyms: z.boolean(), set: z.string().optional() }),
    ({ study, transfers, progress }, request) =>
      transfers.offer(`${study.name}-${request.kind}.${request.format}`, (path) =>
        exportToFile(study, request, path, progress),
      ),
  ),
};
