import { z } from 'zod';
import { answerHistory, verdictsOn } from '../../store/answers.ts';
import { amendmentsOfItem } from '../../store/amendments.ts';
import { remarksOnItem } from '../../store/assignments.ts';
import { excludedIds } from '../../store/exclusions.ts';
import { fileNameOf } from '../../store/imports.ts';
import { itemLines } from '../../store/item-search.ts';
import { getItem } from '../../store/items.ts';
import { getRater } from '../../store/raters.ts';
import { isRetiredItself, retiredItems } from '../../store/retirement.ts';
import { rulingsOnItem } from '../../store/rulings.ts';
import { wasSentOut } from '../../store/set-deletion.ts';
import { getSet } from '../../store/sets.ts';
import type { Study } from '../../store/study.ts';
import { Id, ownerCall, readingJob, writingJob } from '../procedure.ts';
import { ItemSearch, searchItems } from './search.ts';
import { editItem, ItemEdit } from './edit-item.ts';
import { canRetireFrom, retire, RetireRequest } from './retire.ts';

function describeItem(study: Study, id: number) {
  const item = getItem(study, id);
  const set = getSet(study, item.setId);
  const histories = Map.groupBy(answerHistory(study, id), (row) => `${row.raterId}/${row.sample}/${row.question}`);
  const excluded = excludedIds(study);
  const answers = Array.from(histories.values(), (history) => {
    const current = history.at(-1)!;
    return {
      ...current,
      rater: getRater(study, current.raterId),
      isExcluded: excluded.has(current.raterId),
      fileName: current.fileId === null ? null : fileNameOf(study, current.fileId),
      earlier: history.slice(0, -1).map(({ state, value }) => ({ state, value })),
      verdicts: verdictsOn(study, current.id).map((verdict) => ({
        ...verdict,
        judge: getRater(study, verdict.judgeId).name,
      })),
    };
  });
  const remarks = remarksOnItem(study, id).map((remark) => ({ ...remark, rater: getRater(study, remark.raterId) }));
  return {
    item,
    set,
    answers: answers.filter(({ state }) => state !== 'cleared'),
    remarks,
    rulings: rulingsOnItem(study, id),
    wasSentOut: wasSentOut(study, { setId: set.id, itemId: id }),
    canRetire: canRetireFrom(study, set),
    retirement: retiredItems(study).has(id)
      ? {
          isOwn: isRetiredItself(study, { setId: set.id, itemId: id }),
          reason: amendmentsOfItem(study, id).findLast(({ kind }) => kind === 'retired')?.note ?? '',
        }
      : null,
  };
}

export const itemProcedures = {
  searchItems: readingJob(ItemSearch, ({ study }, search) => searchItems(study, search)),
  itemLines: ownerCall(z.object({ ids: z.array(Id).max(500) }), ({ study }, { ids }) => itemLines(study, ids)),
  describeItem: ownerCall(z.object({ id: Id }), ({ study }, { id }) => describeItem(study, id)),
  retireItem: writingJob(RetireRequest, ({ study }, { id, retired, reason }) =>
    retire(study, { setId: getItem(study, id).setId, itemId: id }, retired, reason),
  ),
  editItem: writingJob(ItemEdit, ({ study }, edit) => editItem(study, edit)),
};
