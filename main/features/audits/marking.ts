import { UserError } from '../../../shared/errors.ts';
import type { Question } from '../../../shared/nouns/question.ts';
import type { ItemSet } from '../../../shared/nouns/set.ts';
import { plural, quoted } from '../../../shared/text.ts';
import { insertItem, listItemHeads } from '../../store/items.ts';
import { logChange } from '../../store/owner-log.ts';
import { insertRound } from '../../store/rounds.ts';
import { getSet, insertSet } from '../../store/sets.ts';
import type { Study } from '../../store/study.ts';
import { linkItemToAnswer, listMarkingItems, MARKING_ORIGIN } from '../../store/written-answers.ts';
import { markedAnswers } from '../results/marks.ts';
import { freeName, recordOf, shareOut, type Sharing } from './draw.ts';
import { writtenSource } from './written-source.ts';

/** Makes an item of each answer that has none, and returns the set that holds them all; null with nothing to mark. */
function addMarkingItems(study: Study, set: ItemSet, question: Question): number | null {
  const source = writtenSource(study, set, question);
  const cases = source.cases();
  if (cases.length === 0) return null;
  const existing = listMarkingItems(study, { setId: set.id, question: question.id });
  const setId =
    existing[0]?.setId ??
    insertSet(study, {
      name: freeName(study, `Marking of ${set.name}`),
      instructions: source.instructions,
      markdown: set.markdown,
      questions: source.dimensions.map((dimension) => dimension.question),
      optionsOpen: false,
      toldCredit: null,
      origin: MARKING_ORIGIN,
    });
  const shown = new Set(existing.map(({ answerId }) => answerId));
  // A gap is measured on the items that people answered, so models' answers to the rest are not worth their time.
  const withPeople = new Set(
    cases.flatMap(({ writer, sourceItemId }) => (writer.kind === 'model' ? [] : sourceItemId)),
  );
  for (const each of cases) {
    if (shown.has(each.shownAnswerId) || (withPeople.size > 0 && !withPeople.has(each.sourceItemId))) continue;
    const item = { ...source.show(each), key: each.key, facets: {}, cluster: null, family: null };
    linkItemToAnswer(study, insertItem(study, setId, item), each.shownAnswerId);
  }
  return setId;
}

function dealMarking(study: Study, set: ItemSet, question: Question, sharing: Sharing): number {
  const setId = addMarkingItems(study, set, question);
  if (setId === null) return 0;
  const asked = { setId: set.id, question: question.id };
  const answers = new Map(markedAnswers(study, asked).map((answer) => [answer.id, answer]));
  const lacking = new Map(
    listMarkingItems(study, asked).map(({ answerId, itemId, open }) => {
      const answer = answers.get(answerId);
      const wanted = answer ? Math.max(sharing.answersPerItem, answer.marks + +answer.isTied) - answer.marks : 0;
      return [itemId, wanted - open];
    }),
  );
  const items = listItemHeads(study, setId).filter(({ id }) => (lacking.get(id) ?? 0) > 0);
  if (items.length === 0) return 0;
  const roundId = insertRound(study, recordOf(sharing, setId, items.length), []);
  let given = 0;
  for (const [answersPerItem, own] of Map.groupBy(items, ({ id }) => lacking.get(id)!))
    given += shareOut(study, roundId, own, { ...sharing, answersPerItem });
  return given;
}

/**
 * Has people mark a set's written answers, people's and models' mixed, and returns how many marks that asks for. Asked
 * again, it deals what is new, what lacks marks, and one more for each tie.
 */
export function askForMarks(study: Study, setId: number, sharing: Sharing): number {
  return study.write(() => {
    const set = getSet(study, setId);
    let given = 0;
    for (const question of set.questions)
      if (question.kind === 'text') given += dealMarking(study, set, question, sharing);
    if (given === 0) {
      throw new UserError(
        'bad-input',
        `${quoted(set.name)} has no written answer for these raters to mark. An answer needs an item with a gold, and goes to nobody who wrote it, has marked it, or has its item still to answer.`,
      );
    }
    logChange(study, `Asked for ${plural(given, 'mark')} on the written answers of ${quoted(set.name)}`);
    return given;
  });
}
