import { z } from 'zod';
import { SetContent } from '../../../shared/nouns/set.ts';
import { getItem } from '../../store/items.ts';
import { isRetiredItself } from '../../store/retirement.ts';
import { listSets } from '../../store/sets.ts';
import { itemAt, summariseItems } from '../../store/summaries.ts';
import { Id, NoInput, ownerCall, readingJob, writingJob } from '../procedure.ts';
import { metricIdOf } from '../results/metrics.ts';
import { editSet } from './edit-set.ts';
import { canDeleteSet, deleteSet, retire, RetireRequest } from './retire.ts';
import { listRewordings } from './reword.ts';

const EditedSet = SetContent.extend({ id: Id });

export const setProcedures = {
  listSets: readingJob(NoInput, ({ study }) =>
    listSets(study).map((set) => ({ ...set, metric: metricIdOf(study, set), ...summariseItems(study, set) })),
  ),

  listRewordings: readingJob(EditedSet, ({ study }, set) => listRewordings(study, set)),

  editSet: writingJob(
    EditedSet.extend({ same: z.record(z.string(), z.boolean()).optional() }),
    ({ study }, { same, ...set }) => editSet(study, set, same),
  ),

  /** Every set of the owner's own, retired or not, and whether it can be deleted. */
  listSetStates: readingJob(NoInput, ({ study }) =>
    listSets(study, { withRetired: true })
      .filter(({ origin }) => origin === null)
      .map((set) => ({
        id: set.id,
        name: set.name,
        retired: isRetiredItself(study, { setId: set.id, itemId: null }),
        canDelete: canDeleteSet(study, set),
      })),
  ),

  retireSet: writingJob(RetireRequest, ({ study }, { id, retired, reason }) =>
    retire(study, { setId: id, itemId: null }, retired, reason),
  ),

  deleteSet: writingJob(z.object({ id: Id }), ({ study }, { id }) => deleteSet(study, id)),

  sampleItem: ownerCall(z.object({ setId: Id, offset: z.int().min(0) }), ({ study }, { setId, offset }) => {
    const id = itemAt(study, setId, offset);
    return id === undefined ? null : getItem(study, id);
  }),
};
