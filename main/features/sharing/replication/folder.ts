import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import manifest from '../../../../package.json' with { type: 'json' };
import { UserError } from '../../../../shared/errors.ts';
import { levelOf } from '../../../../shared/nouns/question.ts';
import type { ReportProgress } from '../../../../shared/progress.ts';
import type { ExportTable } from '../../../../shared/report.ts';
import { andList } from '../../../../shared/text.ts';
import { FORMATS } from '../../../files/table-writers.ts';
import { listAudits } from '../../../store/audits.ts';
import { listRounds } from '../../../store/rounds.ts';
import { getSet } from '../../../store/sets.ts';
import { personFinder } from '../../../store/shareable-copy.ts';
import type { Study } from '../../../store/study.ts';
import { openAudit } from '../../audits/open.ts';
import { currentPlan } from '../../plan/report.ts';
import { AS_USUAL } from '../../results/counting.ts';
import { metricOf } from '../../results/metrics.ts';
import { REPORT_EXTENSIONS } from '../../results/report-request.ts';
import { sharedLabels } from '../../results/scale-labels.ts';
import { describeQuestions } from '../../results/scope.ts';
import { assembleReport } from '../report/report.ts';
import { README } from './readme.ts';
import { criterionFigures, questionFigures, REPORTED_COLUMNS, ReportedFigures } from './reported.ts';
import {
  answerRows,
  AUDIT_LABEL_COLUMNS,
  AUDIT_VERDICT_COLUMNS,
  auditedCriteria,
  itemRows,
  questionRows,
} from './tables.ts';

const OPTIONAL_FILES = ['plan.txt', 'audit-verdicts.csv', 'audit-labels.csv'];

function resultsOf(study: Study, report: ReportedFigures) {
  return describeQuestions(study, AS_USUAL).map((described, place) => {
    const { setId, setName, title: name, kind, option, panels } = described;
    const question = getSet(study, setId).questions.find(({ id }) => id === described.question)!;
    const [panel = 'human', metric] = [panels[0], metricOf(study, setId)];
    const form = { kind, option, level: levelOf(question), options: sharedLabels(study, setId, question) };
    return {
      asked: option === null ? [{ setId, setName, question }] : [],
      hasSimulatedBeside: panels.length > 1,
      design: { name, set: setName, question: question.name, wording: question.prompt, ...form, panel, metric },
      figures: questionFigures(report.sets[place]!, panel, metric).map((row) => [name, ...row]),
    };
  });
}

const auditsOf = (study: Study, report: ReportedFigures) =>
  listAudits(study).flatMap(({ id }, place) => {
    const { dimensions } = report.audits[place]!;
    return (dimensions.length > 0 ? auditedCriteria(study, openAudit(study, id)) : []).map((criterion, at) => ({
      ...criterion,
      figures: criterionFigures(dimensions[at]!).map((row) => [criterion.design.name, ...row]),
    }));
  });

const roundsOf = (study: Study) =>
  listRounds(study).map(
    ({ id, kind, state, balancedBy, request: { sets, answersPerItem, stopEarly = false, seed } }) => ({
      round: id,
      kind,
      state,
      sets: sets.map(({ setId, size }) => ({ set: getSet(study, setId).name, items: size })),
      answersPerItem,
      stopEarly,
      balancedBy: balancedBy ?? [],
      seed,
    }),
  );

function readContents(study: Study, progress: ReportProgress): Record<string, ExportTable | string> {
  const { json } = assembleReport(study, { facets: [], methods: false, everyMetric: false }, progress);
  const report = ReportedFigures.parse(json);
  const [results, audits, plan] = [resultsOf(study, report), auditsOf(study, report), currentPlan(study)?.json];
  const figures = [...results, ...audits].flatMap((each) => each.figures);
  if (figures.length === 0) {
    const covered = 'It covers scores, gaps and agreement on labels, and audits of judges.';
    throw new UserError('bad-input', `${study.path} has no result to put in a replication folder yet. ${covered}`);
  }
  const notCovered = [
    'Intervals, verdicts, breakdowns, contrasts, and figures other than the headlines',
    ...results.flatMap((each) => (each.hasSimulatedBeside ? `${each.design.name}: the simulated raters` : [])),
    ...report.wins.map(({ name }) => `${name}: who wins`),
    ...(audits.length > 0 ? ['Of audits: the stand-in test, corrected scores, win rates and biases among pairs'] : []),
    ...REPORT_EXTENSIONS.flatMap(({ findings }) => findings?.(study, 1) ?? []).map(({ title }) => title),
  ];
  const design = {
    software: `Juryroom ${manifest.version}`,
    rule: report.rule,
    margin: report.margin,
    plan: plan ? { digest: plan.digest, interim: plan.interim, departures: plan.departures } : null,
    rounds: roundsOf(study),
    results: results.map((each) => each.design),
    audits: audits.map((each) => each.design),
    notCovered: [...new Set(notCovered)],
  };
  const asked = results.flatMap((each) => each.asked);
  return {
    'reported.csv': { header: REPORTED_COLUMNS, rows: figures },
    'answers.csv': answerRows(study, asked),
    'items.csv': itemRows(study, asked),
    'questions.csv': questionRows(study, asked),
    'design.json': `${JSON.stringify(design, null, 2)}\n`,
    ...(plan && { 'plan.txt': plan.document }),
    ...(audits.length > 0 && {
      'audit-verdicts.csv': { header: AUDIT_VERDICT_COLUMNS, rows: audits.flatMap(({ verdicts }) => verdicts) },
      'audit-labels.csv': { header: AUDIT_LABEL_COLUMNS, rows: audits.flatMap(({ labels }) => labels) },
    }),
  };
}

/** The owner's own text, such as an item's, is written as it is, and may name somebody. */
function cautionsOn(study: Study, files: ReadonlyMap<string, string>): string[] {
  const namesSomeone = personFinder(study);
  const naming = ['items.csv', 'questions.csv', 'design.json', 'plan.txt'].filter((name) =>
    namesSomeone(files.get(name) ?? ''),
  );
  if (naming.length === 0) return [];
  return [`A rater’s name or id also occurs in the study’s own text, in ${andList(naming)}. Read that before sharing.`];
}

/** The folder's files by name, all of one moment of the study, and what the owner should check before passing them on. */
export async function replicationFiles(study: Study, progress: ReportProgress) {
  const files = new Map<string, string>();
  for (const [name, content] of Object.entries(study.snapshot(() => readContents(study, progress))))
    files.set(name, typeof content === 'string' ? content : await text(FORMATS.csv(content)));
  files.set('README.txt', README);
  files.set('reproduce.py', (await import('./reproduce.py?raw')).default);
  return { files, cautions: cautionsOn(study, files) };
}

/** The folder is passed on whole, so it must be new, empty or an earlier one of these. Returns the cautions. */
export async function writeReplication(study: Study, folder: string, progress: ReportProgress): Promise<string[]> {
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false)
    throw new UserError('conflict', `${folder} is a file. Name a new or empty folder.`);
  const { files, cautions } = await replicationFiles(study, progress);
  mkdirSync(folder, { recursive: true });
  const present = readdirSync(folder).filter((name) => !name.startsWith('.'));
  if (present.length > 0 && !['reproduce.py', 'reported.csv'].every((name) => present.includes(name)))
    throw new UserError('conflict', `${folder} holds other files. Name a new or empty folder.`);
  for (const name of OPTIONAL_FILES) rmSync(join(folder, name), { force: true });
  for (const [name, content] of files) writeFileSync(join(folder, name), content);
  return cautions;
}
