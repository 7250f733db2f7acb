import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { ExportFormat, ExportKind } from '../../shared/export-kinds.ts';
import type { ExportTable } from '../../shared/report.ts';
import { majorityTable } from '../baseline/majority-table.ts';
import { episodesTable } from '../play/export.ts';
import type { Study } from '../store/study.ts';
import { FORMATS } from './formats.ts';
import { answersTable, type ExportOptions, itemsTable } from './tables.ts';

const TABLES: Record<ExportKind, (study: Study, options: ExportOptions) => ExportTable> = {
  answers: answersTable,
  items: itemsTable,
  majority: (study) => majorityTable(study),
  episodes: episodesTable,
};

function* inChunks(pieces: Iterable<string>): Generator<string> {
  let chunk = '';
  for (const piece of pieces) {
    chunk += piece;
    if (chunk.length < 65_536) continue;
    yield chunk;
    chunk = '';
  }
  yield chunk;
}

export function exportTable(
  study: Study,
  request: ExportOptions & { kind: ExportKind; format: ExportFormat },
  to: Writable,
): Promise<void> {
  return pipeline(inChunks(FORMATS[request.format](TABLES[request.kind](study, request))), to);
}
