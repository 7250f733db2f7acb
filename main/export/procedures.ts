import { createWriteStream } from 'node:fs';
import { z } from 'zod';
import { ExportFormat, ExportKind } from '../../shared/export-kinds.ts';
import { readingJob } from '../procedure.ts';
import { exportTable } from './export.ts';

export const exportProcedures = {
  prepareExport: readingJob(
    z.object({ kind: ExportKind, format: ExportFormat, pseudonyms: z.boolean() }),
    ({ study, transfers }, request) =>
      transfers.offer(`${study.name}-${request.kind}.${request.format}`, (path) =>
        exportTable(study, request, createWriteStream(path)),
      ),
  ),
};
