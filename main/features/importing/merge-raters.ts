import { UserError } from '../../../shared/errors.ts';
import { plural, quoted } from '../../../shared/text.ts';
import { closeAnswered } from '../../store/assignments.ts';
import { logChange } from '../../store/owner-log.ts';
import { countSharedAnswers, insertAlias, moveWork, nameAlias } from '../../store/rater-aliases.ts';
import { deleteUnusedRater, getRater } from '../../store/raters.ts';
import { listSets } from '../../store/sets.ts';
import type { Study } from '../../store/study.ts';
import { dealTurns } from '../labelling/turns.ts';

/** Makes two raters one, under the first's name. Returns how many answers are superseded because both had given one. */
export function mergeRaters(study: Study, keptId: number, mergedId: number): number {
  return study.write(() => {
    const [kept, merged] = [getRater(study, keptId), getRater(study, mergedId)];
    if (keptId === mergedId) throw new UserError('bad-input', 'Choose two different raters.');
    if (kept.kind !== merged.kind) {
      const kinds = `${quoted(kept.name)} is ${kept.kind} and ${quoted(merged.name)} is ${merged.kind}`;
      throw new UserError('conflict', `${kinds}. Only raters of one kind can be merged.`);
    }
    const shared = countSharedAnswers(study, keptId, mergedId);
    moveWork(study, keptId, mergedId);
    for (const set of listSets(study)) closeAnswered(study, set);
    dealTurns(study);
    insertAlias(study, nameAlias(merged.name), keptId);
    try {
      deleteUnusedRater(study, mergedId);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      const cause = `${quoted(merged.name)} has been given work in this study, so that is the name to keep.`;
      throw new UserError('conflict', `${cause} Merge the other rater into it.`);
    }
    logChange(study, `Merged rater ${mergedId} into rater ${keptId}; ${plural(shared, 'answer')} superseded`);
    return shared;
  });
}
