import { accessSync, constants, createWriteStream, renameSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { ExportFormat, ExportKind } from '../../../../shared/export-kinds.ts';
import { ignoreProgress, type ReportProgress } from '../../../../shared/progress.ts';
import type { ExportTable } from '../../../../shared/report.ts';
import { formatCount } from '../../../../shared/text.ts';
import { FORMATS } from '../../../files/table-writers.ts';
import { getSetNamed } from '../../../store/sets.ts';
import type { Study } from '../../../store/study.ts';
import { episodesTable } from '../../playing/export.ts';
import { majorityTable } from '../../results/baseline/majority-table.ts';
import { assignmentsTable } from './assignments-table.ts';
import { participantsTable } from './participants-table.ts';
import { ratersTable } from './raters-table.ts';
import { roundsTable } from './rounds-table.ts';
import { answersTable, type ExportOptions, itemsTable } from './tables.ts';

const TABLES: Record<ExportKind, (study: Study, options: ExportOptions) => ExportTable> = {
  answers: answersTable,
  items: itemsTable,
  majority: (study) => majorityTable(study),
  episodes: episodesTable,
  raters: ratersTable,
  participants: participantsTable,
  assignments: assignmentsTable,
  rounds: roundsTable,
};

/** Without it, Excel reads UTF-8 as a local encoding. Programs that read a pipe do not expect one. */
const BYTE_ORDER_MARK = '\uFEFF';

type Request = ExportOptions & { kind: ExportKind; format: ExportFormat };

function piecesOf(study: Study, request: Request, mark: string, progress: ReportProgress) {
  function table(): ExportTable {
    const { header, rows } = TABLES[request.kind](study, request);
    const setColumn = request.set ? header.indexOf('set') : -1;
    function* wanted() {
      let done = 0;
      for (const row of rows) {
        if (++done % 4096 === 0) progress({ step: `Writing row ${formatCount(done)}`, done: 0, total: 1 });
        if (setColumn < 0 || row[setColumn] === request.set) yield row;
      }
    }
    return { header, rows: wanted() };
  }
  if (request.set) getSetNamed(study, request.set, { withRetired: true });
  return FORMATS[request.format](table(), { mark, again: table });
}

export function exportTable(study: Study, request: Request, to: Writable): Promise<void> {
  return pipeline(piecesOf(study, request, '', ignoreProgress), to);
}

/** The file appears whole or not at all, so a failed export never spoils an earlier one. */
export async function exportToFile(
  study: Study,
  request: Request,
  path: string,
  progress = ignoreProgress,
): Promise<void> {
  const pieces = piecesOf(study, request, BYTE_ORDER_MARK, progress);
  // A device or a pipe cannot be replaced.
  if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) return pipeline(pieces, createWriteStream(path));
  // Checked first, so that the message does not name the draft.
  accessSync(dirname(path), constants.W_OK);
  const draft = `${path}.${process.pid}.part`;
  try {
    await pipeline(pieces, createWriteStream(draft));
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}
