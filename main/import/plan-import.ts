import { UserError } from '../../shared/errors.ts';
import { emptyTally, type FileSettings, sumTallies, type Tally } from '../../shared/import-settings.ts';
import type { ReportProgress } from '../../shared/progress.ts';
import { checkMapping, type Mapping, mapColumns } from '../../shared/tables/mapping.ts';
import { cellText, Unrecognised } from '../../shared/tables/table.ts';
import { readDocument } from '../files/document.ts';
import { looksLikeData, type SourceFile } from '../files/source-files.ts';
import { importsStamp } from '../store/imports.ts';
import type { Study } from '../store/study.ts';
import { StudyDraft } from './draft.ts';
import type { Importer } from './importer.ts';
import { FilePlan } from './plan.ts';
import { describeTable, planTable } from './table-importer.ts';

const SAMPLE_ROWS = 4;
const MOST_STRAY_LABELS = 30;

export type ImportFile = SourceFile & { settings: FileSettings };

/** What the preview shows of one file. */
export interface FileReport {
  name: string;
  kind: string;
  needsQuestion: boolean;
  table: { columns: string[]; mapping: Mapping; sample: string[][] } | null;
  /** Why the file as a whole cannot be read. */
  error: string | null;
  tally: Tally;
  refusals: string[];
  warnings: string[];
  strayLabels: { label: string; count: number; options: readonly string[] }[];
}

export interface ImportPlan {
  /** In the order in which the files were given. */
  files: FileReport[];
  tally: Tally;
  plans: FilePlan[];
  stamp: string;
}

interface ReadFile {
  file: ImportFile;
  report: FileReport;
  stage: number;
  digest: string;
  plan(plan: FilePlan): void;
}

async function recognise(file: ImportFile, report: FileReport, importers: readonly Importer[]): Promise<ReadFile> {
  if (file.inFolder && !looksLikeData(file.name)) throw new Unrecognised(`${file.name} is not a data file.`);
  const document = await readDocument(file);
  const read = { file, report, digest: document.digest() };
  const importer = importers.find((candidate) => candidate.recognises(document));
  if (importer) {
    report.kind = importer.name;
    report.needsQuestion = importer.needsQuestion ?? false;
    return { ...read, stage: importer.stage, plan: (plan) => importer.plan(document, plan) };
  }
  const table = document.table();
  const mapping = mapColumns(file.name, table, file.settings.map);
  const sample = table.rows.slice(0, SAMPLE_ROWS).map((row) => row.map((cell) => cellText(cell).slice(0, 200)));
  report.table = { columns: table.columns, mapping, sample };
  checkMapping(file.name, table, mapping);
  const { name, stage } = describeTable(mapping);
  report.kind = name;
  return { ...read, stage, plan: (plan) => planTable(plan, table, mapping) };
}

function noteFailure(file: ImportFile, report: FileReport, error: unknown): null {
  if (!(error instanceof UserError) || error.code === 'cancelled') throw error;
  if (file.inFolder && error instanceof Unrecognised) report.warnings.push(`Passed over: ${error.message}`);
  else report.error = error.message;
  return null;
}

/** Works out everything that the files would do to the study, and writes nothing. */
export async function planImport(
  study: Study,
  files: readonly ImportFile[],
  importers: readonly Importer[],
  progress: ReportProgress,
): Promise<ImportPlan> {
  const reports: FileReport[] = [];
  const readable: ReadFile[] = [];
  for (const [done, file] of files.entries()) {
    progress({ step: `Reading ${file.name}`, done, total: files.length });
    const blank = {
      kind: '',
      needsQuestion: false,
      table: null,
      error: null,
      refusals: [],
      warnings: [],
      strayLabels: [],
    };
    const report: FileReport = { ...blank, name: file.name, tally: emptyTally() };
    reports.push(report);
    const read = await recognise(file, report, importers).catch((error: unknown) => noteFailure(file, report, error));
    if (read) readable.push(read);
  }

  return study.snapshot(() => {
    const draft = new StudyDraft(study);
    const plans = readable
      .sort((a, b) => a.stage - b.stage)
      .map(({ file, report, digest, plan: planFile }) => {
        const plan = new FilePlan({ ...file, digest }, draft, progress);
        try {
          planFile(plan);
        } catch (error) {
          noteFailure(file, report, error);
        }
        const strays = Array.from(plan.strayLabels, ([label, stray]) => ({ label, ...stray }));
        report.strayLabels = strays.sort((a, b) => b.count - a.count).slice(0, MOST_STRAY_LABELS);
        report.tally = plan.tally;
        report.refusals = plan.refusals;
        report.warnings.push(...plan.warnings);
        return plan;
      });
    return { files: reports, tally: sumTallies(plans.map(({ tally }) => tally)), plans, stamp: importsStamp(study) };
  });
}
