import { isDeepStrictEqual } from 'node:util';
import { UserError } from '../../../shared/errors.ts';
import { looksDifferentOn } from '../../../shared/nouns/item.ts';
import { SetContent } from '../../../shared/nouns/set.ts';
import { StoredContent } from '../../../shared/nouns/stored-item.ts';
import { plural, quoted, quotedList } from '../../../shared/text.ts';
import { answeredQuestions } from '../../store/answers.ts';
import { reopenUnanswered } from '../../store/assignments.ts';
import { takeBackMerged } from '../../store/copies.ts';
import { filesWithUnlistedRepeats, passOnRepeated } from '../../store/import-repeats.ts';
import * as undo from '../../store/import-undo.ts';
import { deleteImport, importOfFile, listImports } from '../../store/imports.ts';
import { getItem, updateItem } from '../../store/items.ts';
import { logChange } from '../../store/owner-log.ts';
import { deleteAliasesOfUndoneFiles } from '../../store/rater-aliases.ts';
import { getSet, listSets, updateSet } from '../../store/sets.ts';
import type { Study } from '../../store/study.ts';
import { hasMarkedAnswers } from '../../store/written-answers.ts';
import { watchAudits } from '../audits/watch-audits.ts';
import { findOrphan } from '../items/edit-set.ts';
import { rescore } from '../items/rescore.ts';
import { redealAroundRetired } from '../items/retire.ts';
import { closeGaps } from '../labelling/work-order.ts';
import { dealTurns } from '../labelling/turns.ts';

const USES = new Map([
  ['draw_item', 'its items are in a round. Undo the round on the Rounds screen first.'],
  ['episode', 'its tasks have since been assigned or played.'],
  ['move', 'a game that it brought moves for has since been played on.'],
]);

const refusal = (importId: number, cause: string) =>
  new UserError('conflict', `Import ${importId} cannot be undone: ${cause} Nothing was changed.`);

function checkNothingDepends(study: Study, importId: number): void {
  const raters = undo.answeredSince(study, importId);
  if (raters.length > 0) {
    const names = quotedList(raters.map(({ name }) => name));
    const work = plural(
      raters.reduce((sum, { items }) => sum + items, 0),
      'answer',
    );
    throw refusal(importId, `its items have since been answered, and ${work} by ${names} would be lost.`);
  }
  const rulings = undo.countRulings(study, importId);
  if (rulings > 0)
    throw refusal(
      importId,
      `${plural(rulings, 'ruling')} on its items would be lost. Take them back under Disputes first.`,
    );
  if (hasMarkedAnswers(study, importId))
    throw refusal(
      importId,
      'its answers have been given to people to mark, and their marks would be lost. Undo that round first if nobody has started on it. To correct answers, import the right ones over these.',
    );
  const dependents = undo.dependentsOf(study, importId);
  const lastFile = Math.max(0, ...dependents.map(({ fileId }) => fileId ?? 0));
  if (lastFile > 0) {
    const later = importOfFile(study, lastFile);
    throw refusal(importId, `import ${later.id} (${quoted(later.name)}) builds on it. Undo that one first.`);
  }
  if (dependents.length === 0) return;
  const known = dependents.map(({ table }) => USES.get(table)).find((use) => use !== undefined);
  throw refusal(importId, known ?? `what it added is in use (${dependents[0]!.table.replaceAll('_', ' ')}).`);
}

/** Returns a note if the item has to stay as it is. */
function restoreItem(study: Study, importId: number, change: undo.ImportChange): string | null {
  const [before, after] = [change.before, change.after].map((json) => StoredContent.parse(JSON.parse(json)));
  const current = StoredContent.parse(getItem(study, change.rowId));
  if (!isDeepStrictEqual(current, after))
    return `The item ${quoted(current.key)} has been edited since, and stays as it is.`;
  if (answeredQuestions(study, change.rowId, 'live').some((id) => looksDifferentOn(before!, current, id))) {
    throw refusal(importId, `it changed the text or options of ${quoted(current.key)}, which has since been answered.`);
  }
  const item = getItem(study, change.rowId);
  updateItem(study, item.id, before!);
  for (const question of getSet(study, item.setId).questions)
    rescore(study, { before: item, after: before!, question });
  return null;
}

function restoreSet(study: Study, change: undo.ImportChange): string | null {
  const [before, after] = [change.before, change.after].map((json) => SetContent.parse(JSON.parse(json)));
  const current = listSets(study, { withRetired: true }).find(({ id }) => id === change.rowId);
  if (!current) return null;
  if (
    !isDeepStrictEqual(current.questions, after!.questions) ||
    findOrphan(study, current, before!.questions, 'live')
  ) {
    return `The questions of ${quoted(current.name)} have been edited or used since, and stay as they are.`;
  }
  updateSet(study, { ...current, questions: before!.questions });
  return null;
}

function notesOnShared(study: Study, importId: number, passed: ReturnType<typeof passOnRepeated>): string[] {
  const counts = passed.map(({ noun, count }) => plural(count, noun)).join(', ');
  const unlisted = filesWithUnlistedRepeats(study, importId);
  return [
    passed.length > 0 && `What a later import also holds stays: ${counts}.`,
    unlisted.length > 0 &&
      `An earlier Juryroom imported ${quotedList(unlisted)} without recording which rows the study already had. Import again to get back any that went with this import.`,
  ].filter((note) => note !== false);
}

/** Removes what only this import holds and restores what it changed, or refuses. Returns notes on what had to stay. */
export function undoImport(study: Study, importId: number): string[] {
  const notes = study.write(() => {
    const entry = listImports(study).find(({ id }) => id === importId);
    if (!entry)
      throw new UserError('not-found', `This study has no import ${importId}. It may have been undone already.`);
    const findHarmedAudit = watchAudits(study);
    const passed = passOnRepeated(study, importId);
    for (const raterId of takeBackMerged(study, importId)) closeGaps(study, raterId);
    checkNothingDepends(study, importId);
    undo.releaseShared(study, importId);
    undo.takeBackMoves(study, importId);
    undo.unpublishImport(study, importId);
    deleteAliasesOfUndoneFiles(study);
    for (const set of listSets(study, { withRetired: true })) reopenUnanswered(study, set);
    redealAroundRetired(study);
    const changes = undo.changesOf(study, importId);
    // Items first: their gold decides which options a set still needs.
    const kept = [
      ...changes.filter(({ kind }) => kind === 'item').map((change) => restoreItem(study, importId, change)),
      ...changes.filter(({ kind }) => kind === 'set').map((change) => restoreSet(study, change)),
    ];
    dealTurns(study);
    const audit = findHarmedAudit();
    // This write comes after that read, so that nothing cached by it outlives a refusal.
    logChange(study, `Undid the import of ${quotedList(entry.files)}`);
    if (audit) {
      const remedy = audit.sample
        ? 'Undo its round first if nobody has started on it. To correct verdicts, import the right ones over these.'
        : 'Remove the audit first.';
      throw refusal(importId, `${quoted(audit.name)} would lose the verdicts that it is about. ${remedy}`);
    }
    return [...notesOnShared(study, importId, passed), ...kept];
  });
  undo.deleteInBatches(study, importId);
  deleteImport(study, importId);
  return notes.filter((note) => note !== null).slice(0, 20);
}
