import { z } from 'zod';
import { FileSettings } from '../../shared/import-settings.ts';
import { type OwnerContext, writingJob } from '../procedure.ts';
import { Transfer } from '../workspace/transfers.ts';
import { checkPlan, commitImport } from './commit.ts';
import { IMPORTERS } from './importers.ts';
import { planImport } from './plan-import.ts';

const Uploads = z.array(z.object({ upload: Transfer, settings: FileSettings })).min(1);

function planUploads({ study, transfers, progress }: OwnerContext, uploads: z.infer<typeof Uploads>) {
  const files = uploads.map(({ upload, settings }) => {
    return { name: upload.name, path: transfers.pathOf(upload), inFolder: upload.name.includes('/'), settings };
  });
  return planImport(study, files, IMPORTERS, progress);
}

export const importProcedures = {
  previewImport: writingJob(z.object({ uploads: Uploads }), async (context, { uploads }) => {
    const { files, tally } = await planUploads(context, uploads);
    return { files, tally };
  }),

  runImport: writingJob(z.object({ uploads: Uploads, skipBad: z.boolean() }), async (context, { uploads, skipBad }) => {
    const plan = await planUploads(context, uploads);
    checkPlan(plan, skipBad);
    commitImport(context.study, plan, context.progress);
    return plan.tally;
  }),
};
