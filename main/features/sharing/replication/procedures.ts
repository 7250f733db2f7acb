import { writeFileSync } from 'node:fs';
import { NoInput, readingJob } from '../../procedure.ts';
import { replicationFiles } from './folder.ts';

export const replicationProcedures = {
  prepareReplication: readingJob(NoInput, async ({ study, transfers, progress }) => {
    const { files, cautions } = await replicationFiles(study, progress);
    const { zipSync } = await import('fflate');
    const replication = Object.fromEntries(Array.from(files, ([name, text]) => [name, Buffer.from(text)]));
    const write = (path: string) => writeFileSync(path, zipSync({ replication }));
    return { cautions, file: await transfers.offer(`${study.name}-replication.zip`, write) };
  }),
};
