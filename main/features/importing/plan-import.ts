import { UserError } from '../../../shared/errors.ts';
import { emptyTally, type FileSettings, sumTallies, type Tally } from '../../../shared/import-settings.ts';
import type { ReportProgress } from '../../../shared/progress.ts';
import { flagsOf, type Recipe, recipeOf, withChoices } from '../../../shared/recipe.ts';
import { checkProposal, findsPairs, type ProposalResult } from '../../../shared/tables/checked-proposals.ts';
import { Unclear, Unrecognised, withProposal } from '../../../shared/tables/table.ts';
import { type Document, openFile, type Part } from '../../files/document.ts';
import { isDataIn, type SourceFile } from '../../files/source-files.ts';
import { UnclearSheet } from '../../files/workbook.ts';
import { listRecipes, type StoredRecipe } from '../../store/import-recipes.ts';
import { importsStamp } from '../../store/imports.ts';
import { imageOfOpenDatabase } from '../../store/study-file.ts';
import type { Study } from '../../store/study.ts';
import { StudyDraft } from './draft.ts';
import type { Importer } from './importer.ts';
import { offerByReading, offerFor, type RecipeOffer } from './offer-recipe.ts';
import { FilePlan } from './plan.ts';
import { readByRole, type TableReport } from './read-table.ts';

const MOST_STRAY_LABELS = 30;

export interface ImportFile extends SourceFile {
  settings: FileSettings;
  /** Settings of their own for some of an archive's members or a workbook's sheets. */
  parts?: readonly { name: string; settings: FileSettings }[];
}

/** What the preview shows of one file. */
export interface FileReport {
  name: string;
  /** The name of the file that was given: its own, or its archive's or workbook's. */
  source: string;
  sheets: string[];
  kind: string;
  needsQuestion: boolean;
  mayHoldPeople: boolean;
  keepsEdits: boolean;
  /** Null where it is not a text file. */
  encoding: string | null;
  table: TableReport | null;
  /** Its settings, as the flags of a command line. */
  flags: string;
  /** Further choices that look as if they would mend what is refused, or bring in what is not read. */
  proposal: Recipe | null;
  /** Only while the owner has chosen nothing for it. */
  offer: RecipeOffer | null;
  /** Why the file as a whole cannot be read. */
  error: string | null;
  tally: Tally;
  skips: { reason: string; count: number }[];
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
  draft: StudyDraft;
  /** Every file that could be opened, even if its columns could not be made out. */
  opened: Map<FileReport, { document: Document; settings: FileSettings }>;
}

interface ReadFile {
  file: ImportFile;
  report: FileReport;
  order: number;
  document: Document;
  /** As it is planned with. They may go beyond what the owner chose. */
  settings: FileSettings;
  plan(plan: FilePlan): void;
}

function blankReport(name: string, source: string): FileReport {
  const lists = { refusals: [], warnings: [], strayLabels: [], skips: [], sheets: [] };
  return {
    name,
    source,
    kind: '',
    needsQuestion: false,
    mayHoldPeople: false,
    keepsEdits: false,
    encoding: null,
    table: null,
    flags: '',
    proposal: null,
    offer: null,
    error: null,
    tally: emptyTally(),
    ...lists,
  };
}

function recognise(file: ImportFile, document: Document, report: FileReport, importers: readonly Importer[]): ReadFile {
  const read = { file, report, document, settings: file.settings };
  report.sheets = document.sheets;
  report.encoding = document.encoding;
  // A path to the rows says that the file is to be read as a table.
  const importer = (file.settings.rows === '' ? importers : []).find((candidate) =>
    candidate.recognises(document.opening(), file.settings),
  );
  if (importer) {
    report.kind = importer.name;
    // The filter of a harness's log is the one thing that such a reader selects by.
    if (file.settings.ratersInRows || file.settings.where.some(({ column }) => column !== 'filter'))
      report.warnings.push(
        `${file.name}: it is not read as a plain table, so --where and --raters-in-rows do not apply.`,
      );
    report.needsQuestion = importer.needsQuestion ?? false;
    report.mayHoldPeople = importer.mayHoldPeople ?? false;
    return { ...read, order: importer.order, plan: (plan) => importer.plan(document, plan) };
  }
  const { name, order, settings, plan } = readByRole(document.table(), file, (table) => (report.table = table));
  report.kind = name;
  return { ...read, settings, order, plan: (filePlan) => void (report.proposal = plan(filePlan)) };
}

function noteFailure(file: ImportFile, report: FileReport, error: unknown): void {
  if (!(error instanceof UserError) || error.code === 'cancelled') throw error;
  if (error instanceof Unclear) report.proposal = error.proposal;
  if (error instanceof UnclearSheet) report.sheets = error.sheets;
  if (file.inFolder && error instanceof Unrecognised) report.warnings.push(`Passed over: ${error.finding}`);
  else report.error = error instanceof Unclear ? error.problem : error.message;
}

/** A report on each thing that a file holds, and those of them that can be planned. */
async function readFile(file: ImportFile, importers: readonly Importer[], progress: ReportProgress) {
  const settingsOf = (name: string) => file.parts?.find((part) => part.name === name)?.settings ?? file.settings;
  const reports: FileReport[] = [];
  const readable: ReadFile[] = [];
  const opened: ImportPlan['opened'] = new Map();
  let parts: Part[] = [];
  try {
    if (file.inFolder && !isDataIn(file.name)) throw new Unrecognised(`${file.name} is not a data file.`);
    parts = await openFile({ ...file, held: imageOfOpenDatabase(file.path) }, settingsOf);
  } catch (error) {
    reports.push(blankReport(file.name, file.name));
    noteFailure(file, reports[0]!, error);
  }
  for (const [done, { name, inArchive, read }] of parts.entries()) {
    if (done > 0) progress({ step: `Reading ${name}`, done, total: parts.length });
    const part = { ...file, name, inFolder: file.inFolder || inArchive, settings: settingsOf(name) };
    const report = { ...blankReport(name, file.name), flags: flagsOf(part.settings) };
    reports.push(report);
    try {
      const document = await read();
      opened.set(report, { document, settings: part.settings });
      readable.push(recognise(part, document, report, importers));
    } catch (error) {
      noteFailure(part, report, error);
    }
  }
  return { reports, readable, opened };
}

function planFile(
  { file, report, document, settings, plan: planRows }: ReadFile,
  draft: StudyDraft,
  progress: ReportProgress,
) {
  const plan = new FilePlan({ ...file, settings, digest: document.digest() }, draft, progress);
  plan.recipe = { choices: recipeOf(file.settings), columns: report.table ? document.table().columns : [] };
  draft.beginFile(plan);
  try {
    planRows(plan);
  } catch (error) {
    noteFailure(file, report, error);
  }
  const strays = Array.from(plan.strayLabels, ([label, stray]) => ({ label, ...stray }));
  report.strayLabels = strays.sort((a, b) => b.count - a.count).slice(0, MOST_STRAY_LABELS);
  report.skips = Array.from(plan.skips, ([reason, count]) => ({ reason, count }));
  report.tally = plan.tally;
  report.keepsEdits = plan.keepsEdits;
  report.refusals = plan.refusals;
  report.warnings.push(...document.notes(), ...plan.warnings);
  return plan;
}

async function addOffers(file: ImportFile, reports: readonly FileReport[], stored: readonly StoredRecipe[]) {
  if (flagsOf(file.settings) !== '') return;
  for (const report of reports) {
    if (report.table && report.flags === '') report.offer = offerFor(stored, report.table.columns);
    if (report.error !== null && reports.length === 1) report.offer ??= await offerByReading(stored, file);
  }
}

async function planFiles(
  study: Study,
  files: readonly ImportFile[],
  importers: readonly Importer[],
  progress: ReportProgress,
): Promise<ImportPlan> {
  const read = [];
  const recipes = listRecipes(study);
  for (const [done, file] of files.entries()) {
    progress({ step: `Reading ${file.name}`, done, total: files.length });
    const held = await readFile(file, importers, progress);
    await addOffers(file, held.reports, recipes);
    read.push(held);
  }
  const readable = read.flatMap((each) => each.readable).sort((a, b) => a.order - b.order);
  const reports = read.flatMap((each) => each.reports);
  const opened = new Map(read.flatMap((each) => [...each.opened]));
  return study.snapshot(() => {
    const draft = new StudyDraft(study);
    const plans = readable.map((file) => planFile(file, draft, progress));
    return {
      files: reports,
      tally: sumTallies(plans.map(({ tally }) => tally)),
      plans,
      stamp: importsStamp(study),
      draft,
      opened,
    };
  });
}

/** The files, with further choices for those that these reports are on. */
function withMore(files: readonly ImportFile[], more: ReadonlyMap<FileReport, Recipe>): ImportFile[] {
  return files.map((given) => {
    let file = given;
    for (const [{ name, source }, recipe] of more) {
      if (source !== file.name) continue;
      const settings = withChoices(file.parts?.find((part) => part.name === name)?.settings ?? file.settings, recipe);
      file = { ...file, ...(name === source && { settings }), parts: [{ name, settings }, ...(file.parts ?? [])] };
    }
    return file;
  });
}

/** A few rows may be bad whatever the choices, so it is enough that most are read, and more than before. */
function trialOf(before: FileReport, after: FileReport | undefined): ProposalResult {
  if (!after) return null;
  const { read, refused } = after.tally;
  const isBetter = before.error !== null || refused < before.tally.refused;
  return after.error === null && refused < read / 2 && isBetter ? 'read' : after.proposal;
}

/** Works out everything that the files would do to the study, and writes nothing. What a refusal proposes has been tried. */
export async function planImport(
  study: Study,
  files: readonly ImportFile[],
  importers: readonly Importer[],
  progress: ReportProgress,
): Promise<ImportPlan> {
  const plan = await planFiles(study, files, importers, progress);
  const refused = plan.files.filter(({ error, tally, proposal }) => proposal && (error !== null || tally.refused > 0));
  // Files with one proposal are of one shape, and are tried together. Items come first, as answers need them.
  const byProposal = Map.groupBy(refused, ({ proposal }) => flagsOf(proposal!));
  const holdsItems = ([first]: FileReport[]) => +(first!.proposal!.map ?? []).some(({ role }) => role === 'text');
  const settled = new Map<FileReport, Recipe>();
  for (const alike of [...byProposal.values()].sort((a, b) => holdsItems(b) - holdsItems(a))) {
    const first = alike[0]!;
    const { proposal, isEnough } = await checkProposal(first.proposal!, async (more) => {
      const tried = withMore(files, new Map([...settled, ...alike.map((report) => [report, more] as const)]));
      const { files: reports } = await planFiles(study, tried, importers, progress);
      return trialOf(
        first,
        reports.find(({ name }) => name === first.name),
      );
    });
    for (const report of alike) {
      report.proposal = isEnough || report.error !== null || findsPairs(proposal ?? {}) ? proposal : null;
      if (report.error !== null) report.error = withProposal(report.error, proposal, isEnough);
      if (proposal) settled.set(report, proposal);
    }
  }
  return plan;
}
