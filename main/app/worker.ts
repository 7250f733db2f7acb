import { constants, getPriority, setPriority } from 'node:os';
import { parentPort, workerData } from 'node:worker_threads';
import { UserError } from '../../shared/errors.ts';
import { reportable } from '../../shared/failures.ts';
import type { ReportProgress } from '../../shared/progress.ts';
import type { ReplyLine } from '../../shared/reply.ts';
import { findProcedure, type OwnerContext, runProcedure } from '../features/procedure.ts';
import { backupProcedures } from '../features/sharing/backup-procedures.ts';
import { Transfers } from '../files/transfers.ts';
import { identityOf } from '../store/file-watch.ts';
import { MIGRATIONS } from '../store/migrations/index.ts';
import { openStudy } from '../store/study-file.ts';
import type { Study } from '../store/study.ts';
import { WorkerRequest, WorkerSetup } from './jobs/messages.ts';

const PROGRESS_INTERVAL_MS = 100;

// Raters go first when the processors are all busy. Only on Linux is a priority the thread's, and not the whole process's.
if (process.platform === 'linux') setPriority(Math.max(getPriority(), constants.priority.PRIORITY_LOW));

const { studyPath, studyIdentity, transferFolder } = WorkerSetup.parse(workerData);
const transfers = new Transfers(transferFolder);
const send = (line: ReplyLine) => parentPort?.postMessage(line);
let study: Study | undefined;

function progressFor(cancelled: Int32Array): ReportProgress {
  let lastSent = performance.now();
  return (progress) => {
    if (Atomics.load(cancelled, 0)) throw new UserError('cancelled', 'Cancelled.');
    if (performance.now() - lastSent < PROGRESS_INTERVAL_MS) return;
    lastSent = performance.now();
    send({ progress });
  };
}

/** The routine backup runs while people label, so it must not cost the memory of loading every other job. */
async function procedureNamed(name: string) {
  const isBackup = Object.hasOwn(backupProcedures, name);
  return findProcedure<OwnerContext>(
    isBackup ? backupProcedures : (await import('./procedures.ts')).ownerProcedures,
    name,
  );
}

parentPort?.on('message', async (message: unknown) => {
  const request = WorkerRequest.parse(message);
  if (request === 'close') {
    study?.close();
    parentPort?.close();
    return;
  }
  try {
    if (identityOf(studyPath) !== studyIdentity)
      throw new UserError('storage', `${studyPath} is not the file that was opened.`);
    study ??= openStudy(studyPath, MIGRATIONS, 'worker');
    const context = { study, transfers, progress: progressFor(request.cancelled) };
    send({ result: await runProcedure(await procedureNamed(request.name), context, request.input) });
  } catch (error) {
    const { code, message: text } = reportable(error);
    send({ error: { code, message: text } });
  }
});
