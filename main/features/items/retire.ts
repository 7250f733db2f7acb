import { z } from 'zod';
import { UserError } from '../../../shared/errors.ts';
import type { ItemSet } from '../../../shared/nouns/set.ts';
import { quoted } from '../../../shared/text.ts';
import { recordAmendment } from '../../store/amendments.ts';
import { appendAssignments, closeAnswered, withdrawAssignment } from '../../store/assignments.ts';
import { listAudits } from '../../store/audits.ts';
import { getItem } from '../../store/items.ts';
import { logChange } from '../../store/owner-log.ts';
import {
  isRetiredItself,
  pauseRetiredWork,
  type Retirable,
  setRetired,
  takePausedWork,
} from '../../store/retirement.ts';
import { deleteSetRows, hasWorkOnSet } from '../../store/set-deletion.ts';
import { getSet } from '../../store/sets.ts';
import type { Study } from '../../store/study.ts';
import { MARKING_ORIGIN } from '../../store/written-answers.ts';
import { closeGaps } from '../labelling/work-order.ts';
import { dealTurns } from '../labelling/turns.ts';
import { Id } from '../procedure.ts';

export const RetireRequest = z.object({
  id: Id,
  retired: z.boolean().default(true),
  reason: z.string().trim().max(2000).default(''),
});

/** An audit's or a marking's item follows the item that it is about. Picking among them would bias the sample. */
export const canRetireFrom = (study: Study, { id, origin }: ItemSet): boolean =>
  origin !== MARKING_ORIGIN && listAudits(study).every(({ sample }) => sample?.setId !== id);

/** Takes retired items out of raters' unfinished work, and returns those that are back to the raters who had them. */
export function redealAroundRetired(study: Study): void {
  for (const [raterId, work] of Map.groupBy(pauseRetiredWork(study), (each) => each.raterId)) {
    for (const { itemId } of work) withdrawAssignment(study, raterId, itemId);
    closeGaps(study, raterId);
  }
  for (const { raterId, roundId, itemId } of takePausedWork(study))
    appendAssignments(study, raterId, roundId, [itemId]);
}

/** Retires an item or a set, or brings it back. Its answers stay either way. */
export function retire(study: Study, what: Retirable, retired: boolean, reason = ''): void {
  study.write(() => {
    const set = getSet(study, what.setId);
    if (!canRetireFrom(study, set))
      throw new UserError('conflict', `${quoted(set.name)} shows other items’ answers. Retire those items instead.`);
    if (isRetiredItself(study, what) === retired) return;
    setRetired(study, what, retired);
    redealAroundRetired(study);
    if (!retired) {
      closeAnswered(study, set);
      dealTurns(study, what.itemId === null ? undefined : [what.itemId]);
    }
    recordAmendment(study, { ...what, kind: retired ? 'retired' : 'restored', note: reason });
    const name = what.itemId === null ? `set ${quoted(set.name)}` : `item ${quoted(getItem(study, what.itemId).key)}`;
    logChange(study, `${retired ? 'Retired' : 'Brought back'} the ${name}`);
  });
}

export const canDeleteSet = (study: Study, { id, origin }: ItemSet): boolean =>
  origin === null && !hasWorkOnSet(study, id);

export function deleteSet(study: Study, setId: number): void {
  study.write(() => {
    const set = getSet(study, setId);
    if (!canDeleteSet(study, set)) {
      throw new UserError(
        'conflict',
        `${quoted(set.name)} has answers or notes, or has been sent to raters, so it cannot be deleted. Retire it instead.`,
      );
    }
    for (const raterId of deleteSetRows(study, setId)) closeGaps(study, raterId);
    recordAmendment(study, { kind: 'deleted', setId: null, note: set.name });
    logChange(study, `Deleted the set ${quoted(set.name)}`);
  });
}
