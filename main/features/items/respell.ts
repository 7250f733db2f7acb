import type { Item } from '../../../shared/nouns/item.ts';
import { respelled, type Respelling } from '../../../shared/respelling.ts';
import { recordAmendment } from '../../store/amendments.ts';
import { answerHistory } from '../../store/answers.ts';
import { answerIdOfCase, auditsOfQuestion, mapAuditLabels } from '../../store/audit-labels.ts';
import { listItemHeads } from '../../store/items.ts';
import { respellOption } from '../../store/respell.ts';
import { getSet } from '../../store/sets.ts';
import type { Study } from '../../store/study.ts';

interface Where {
  setId: number;
  question: string;
  /** Null for the whole set. */
  item: Item | null;
  /** The options as they were. */
  options: readonly string[];
}

/** Corrects an option's text wherever the study holds it, and keeps the old spelling for ballots and files still to come. */
export function respell(study: Study, { setId, question, item, options }: Where, respelling: Respelling): void {
  const isMerge = options.includes(respelling.to);
  function respellIn(id: number, questionId: string, itemIds: number[] | null): void {
    const set = getSet(study, id);
    const asked = set.questions.find((each) => each.id === questionId)!;
    respellOption(study, { set, question: asked, itemIds: itemIds && new Set(itemIds), isMerge }, respelling);
  }
  respellIn(setId, question, item && [item.id]);

  const answerIds = new Set(item ? answerHistory(study, item.id).map(({ id }) => id) : []);
  for (const { id, sample, isOfLabels } of auditsOfQuestion(study, setId, question)) {
    const isAffected = (key: string) => !item || (isOfLabels ? key === item.key : answerIds.has(answerIdOfCase(key)));
    if (isOfLabels)
      mapAuditLabels(study, id, (label, key) => (isAffected(key) ? respelled(label, respelling) : label), question);
    if (!sample) continue;
    const cases = listItemHeads(study, sample.setId, { withRetired: true }).filter(({ key }) => isAffected(key));
    // The other criteria of a rubric may have an option of the same spelling.
    for (const asked of getSet(study, sample.setId).questions.filter((each) => !isOfLabels || each.id === question))
      respellIn(sample.setId, asked.id, item && cases.map((each) => each.id));
  }
  const { from: before, to: after } = respelling;
  recordAmendment(study, { kind: 'spelling', setId, itemId: item?.id ?? null, question, before, after });
}
