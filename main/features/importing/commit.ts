import { UserError } from '../../../shared/errors.ts';
import type { ReportProgress } from '../../../shared/progress.ts';
import { flagsOf } from '../../../shared/recipe.ts';
import { plural, quoted, quotedList } from '../../../shared/text.ts';
import { closeAnswered } from '../../store/assignments.ts';
import { stampImportedAnswers } from '../../store/guidelines.ts';
import { keepRecipe } from '../../store/import-recipes.ts';
import { insertRepeat } from '../../store/import-repeats.ts';
import {
  beginImport,
  deleteImport,
  filesWithDigest,
  importsStamp,
  insertImportFile,
  publishImport,
} from '../../store/imports.ts';
import { logChange } from '../../store/owner-log.ts';
import { listSets } from '../../store/sets.ts';
import type { Study } from '../../store/study.ts';
import { dealTurns } from '../labelling/turns.ts';
import type { FileReport, ImportPlan } from './plan-import.ts';
import type { FilePlan } from './plan.ts';

const MOST_REFUSALS_SHOWN = 5;

const offerLines = ({ offer }: FileReport) =>
  offer ? [`${quoted(offer.file)}, which has the same columns, was imported with: ${flagsOf(offer.recipe)}`] : [];

/** Throws unless the plan may be written: a file that cannot be read always stops it, and a refused row unless `skipBad`. */
export function checkPlan({ files, tally }: ImportPlan, skipBad: boolean): void {
  const errors = files.flatMap((file) => (file.error === null ? [] : [file.error, ...offerLines(file)]));
  if (errors.length > 0) throw new UserError('bad-input', `${errors.join('\n')}\nNothing was imported.`);
  if (files.every(({ kind }) => kind === ''))
    throw new UserError('bad-input', 'None of these files is data that can be imported.');
  if (tally.refused === 0 || skipBad) return;
  const shown = files.flatMap(({ refusals }) => refusals).slice(0, MOST_REFUSALS_SHOWN);
  const summary = `${plural(tally.refused, 'row')} refused, so nothing was imported. To leave such rows out, use --skip-bad.`;
  const remedies = files
    .filter((file) => file.tally.refused > 0)
    .flatMap((file) => [...(file.proposal ? [`Try adding: ${flagsOf(file.proposal)}`] : []), ...offerLines(file)]);
  throw new UserError('bad-input', [...shown, summary, ...new Set(remedies)].join('\n'));
}

const changesStudy = ({ writes, finalWrites }: FilePlan) => writes.length + finalWrites.length > 0;

/** Writes a plan in short batches, so that a rater's save never waits long, and publishes it all with the last. */
export function commitImport(study: Study, { plans, tally, stamp }: ImportPlan, progress: ReportProgress): void {
  const changing = plans.filter((plan) => changesStudy(plan) || plan.repeats.length > 0);
  // The same files once more are no import of their own.
  if (changing.every((plan) => !changesStudy(plan) && filesWithDigest(study, plan.digest).length > 0)) return;
  const importId = beginImport(study, stamp);
  try {
    const files = changing.map((plan) => ({ plan, fileId: insertImportFile(study, importId, plan.name, plan.digest) }));
    for (const { plan, fileId } of files) {
      const { writes, repeats, name, recipe } = plan;
      keepRecipe(study, fileId, recipe.choices, recipe.columns);
      study.writeInBatches(
        writes,
        (step) => (typeof step === 'function' ? step(study, fileId) : step.write(study, fileId)),
        (done) => progress({ step: `Writing ${name}`, done, total: writes.length }),
      );
      study.writeInBatches(
        repeats,
        (repeat) => insertRepeat(study, fileId, repeat),
        (done) => progress({ step: `Writing ${name}`, done, total: repeats.length }),
      );
    }
    study.write(() => {
      if (importsStamp(study) !== stamp)
        throw new UserError('conflict', 'An import was undone while this one was being written. Try again.');
      for (const { plan, fileId } of files) for (const write of plan.finalWrites) write(study, fileId);
      publishImport(study, importId, tally);
      for (const set of listSets(study)) closeAnswered(study, set);
      dealTurns(study);
      stampImportedAnswers(study, importId);
      logChange(
        study,
        `Imported ${quotedList(changing.map(({ name }) => name))}: ${plural(tally.kept + tally.superseded, 'row')}`,
      );
    });
  } catch (error) {
    try {
      deleteImport(study, importId);
    } catch {
      // On a full disk even this can fail. The rows are unpublished, and the next import clears them away.
    }
    throw error;
  }
}
