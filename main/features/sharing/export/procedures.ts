import { writeFileSync } from 'node:fs';
import { z } from 'zod';
import { ExportFormat, ExportKind, HandoutRequest } from '../../../../shared/export-kinds.ts';
import { listSets } from '../../../store/sets.ts';
import { NoInput, ownerCall, readingJob, writingJob } from '../../procedure.ts';
import { exportToFile } from './export.ts';
import { handOut } from './hand-out.ts';

export const exportProcedures = {
  setsToExport: ownerCall(NoInput, ({ study }) => listSets(study, { withRetired: true }).map(({ name }) => name)),

  prepareHandout: writingJob(HandoutRequest, async ({ study, transfers, progress }, request) => {
    const { files, notes } = handOut(study, request, progress);
    const stem = `${study.name}-${request.kind}`;
    const { zipSync } = await import('fflate');
    const only = files.length === 1 ? files[0] : undefined;
    const content =
      only?.text ?? zipSync(Object.fromEntries(files.map(({ ending, text }) => [stem + ending, Buffer.from(text)])));
    return {
      notes,
      file: await transfers.offer(stem + (only?.ending ?? '.zip'), (path) => writeFileSync(path, content)),
    };
  }),

  prepareExport: readingJob(
    z.object({ kind: ExportKind, format: ExportFormat, pseudonyms: z.boolean(), set: z.string().optional() }),
    ({ study, transfers, progress }, request) =>
      transfers.offer(`${study.name}-${request.kind}.${request.format}`, (path) =>
        exportToFile(study, request, path, progress),
      ),
  ),
};
