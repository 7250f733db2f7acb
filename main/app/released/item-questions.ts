import { z } from 'zod';
import { defaultQuestion, onDefaultQuestion, ownQuestion } from '../../../shared/nouns/question.ts';
import type { Item } from '../../../shared/nouns/item.ts';
import { StoredQuestion } from '../../../shared/nouns/stored-item.ts';
import { itemProcedures } from '../../features/items/procedures.ts';
import { setProcedures } from '../../features/items/set-procedures.ts';
import { screeningProcedures } from '../../features/people/screening-procedures.ts';
import {
  Id,
  ownerCall,
  type OwnerContext,
  type Procedures,
  runProcedure,
  writingJob,
} from '../../features/procedure.ts';
import { getItem } from '../../store/items.ts';
import { getSet } from '../../store/sets.ts';
import type { Study } from '../../store/study.ts';
import { withResult } from './with-result.ts';

const flattened = (study: Study, item: Pick<Item, 'setId' | 'questions'>) => ({
  ...item,
  ...ownQuestion(item, defaultQuestion(getSet(study, item.setId)).id),
});

const saveScreeningItem = {
  adapts: screeningProcedures.saveScreeningItem,
  ...ownerCall(z.looseObject({ setId: Id, ...StoredQuestion.partial().shape }), (context, given) => {
    const item = 'questions' in given ? given : onDefaultQuestion(getSet(context.study, given.setId), given);
    return runProcedure(screeningProcedures.saveScreeningItem, context, item);
  }),
};

const editItemQuestion = writingJob(
  z.object({
    id: Id,
    question: z.string().optional(),
    prompt: z.string().trim(),
    options: z.array(z.string()),
    gold: z.string().nullable(),
  }),
  (context, { id, question, prompt, options, gold }) => {
    const asked = question ?? defaultQuestion(getSet(context.study, getItem(context.study, id).setId)).id;
    const own = { prompt: prompt || null, options: options.length > 0 ? options : null, gold };
    runProcedure(itemProcedures.editItem, context, { id, questions: { [asked]: own } });
  },
);

/** Release 0.1.0 gives an item one `prompt`, `options` and `gold`. They are those of its set's default question. */
export const releasedItemProcedures: Procedures<OwnerContext> = {
  describeItem: withResult(itemProcedures.describeItem, (found, { study }) => ({
    ...found,
    item: flattened(study, found.item),
  })),
  sampleItem: withResult(setProcedures.sampleItem, (item, { study }) => item && flattened(study, item)),
  listScreeningItems: withResult(screeningProcedures.listScreeningItems, (items, { study }) =>
    items.map((item) => flattened(study, item)),
  ),
  saveScreeningItem,
  editItemQuestion,
  auditCaseText: ownerCall(z.object({ itemId: Id }), ({ study }, { itemId }) => getItem(study, itemId).blocks),
};
