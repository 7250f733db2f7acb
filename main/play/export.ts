import type { ExportTable } from '../../shared/report.ts';
import type { Study } from '../store/study.ts';

export function episodesTable(_study: Study, _options: { pseudonyms: boolean }): ExportTable {
  return { header: [], rows: [] };
}
