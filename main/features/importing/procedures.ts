import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { FileSettings } from '../../../shared/import-settings.ts';
import { Transfer } from '../../files/transfers.ts';
import { listImports } from '../../store/imports.ts';
import { countSharedAnswers, listRatersWithSource } from '../../store/rater-aliases.ts';
import { isCopyOf, withStudyImage } from '../../store/study-file.ts';
import { Id, NoInput, type OwnerContext, ownerCall, readingJob, writingJob } from '../procedure.ts';
import { checkPlan, commitImport } from './commit.ts';
import { IMPORTERS } from './importer.ts';
import { mergeRaters } from './merge-raters.ts';
import { planImport } from './plan-import.ts';
import { previewOf } from './preview.ts';
import { undoImport } from './undo-import.ts';

const Parts = z.array(z.object({ name: z.string(), settings: FileSettings })).default([]);
const Uploads = z.array(z.object({ upload: Transfer, settings: FileSettings, parts: Parts })).min(1);

const RaterPair = z.object({ keptId: Id, mergedId: Id });

function planUploads({ study, transfers, progress }: OwnerContext, uploads: z.infer<typeof Uploads>) {
  const files = uploads.map(({ upload, ...choices }) => {
    return { name: upload.name, path: transfers.pathOf(upload), inFolder: upload.name.includes('/'), ...choices };
  });
  return planImport(study, files, IMPORTERS, progress);
}

export const importProcedures = {
  previewImport: writingJob(z.object({ uploads: Uploads }), async (context, { uploads }) =>
    previewOf(await planUploads(context, uploads)),
  ),

  runImport: writingJob(z.object({ uploads: Uploads, skipBad: z.boolean() }), async (context, { uploads, skipBad }) => {
    const plan = await planUploads(context, uploads);
    checkPlan(plan, skipBad);
    commitImport(context.study, plan, context.progress);
    return plan.tally;
  }),

  /** A file that cannot be read as a study is none. Opening it says why. */
  isCopyOfStudy: readingJob(Transfer, ({ study, transfers }, upload) => {
    try {
      return withStudyImage(upload.name, readFileSync(transfers.pathOf(upload)), (other) => isCopyOf(study, other));
    } catch {
      return false;
    }
  }),

  importHistory: ownerCall(NoInput, ({ study }) => ({
    imports: listImports(study),
    raters: listRatersWithSource(study),
  })),

  undoImport: writingJob(z.object({ id: Id }), ({ study }, { id }) => undoImport(study, id)),

  countSharedAnswers: readingJob(RaterPair, ({ study }, { keptId, mergedId }) =>
    countSharedAnswers(study, keptId, mergedId),
  ),

  mergeRaters: writingJob(RaterPair, ({ study }, { keptId, mergedId }) => mergeRaters(study, keptId, mergedId)),
};
