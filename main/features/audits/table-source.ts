import {
  type AuditSource,
  type Case,
  type CaseVerdict,
  type Dimension,
  dimensionOf,
} from '../../../shared/audit/source.ts';
import { ABSTAIN_LABEL, TextList } from '../../../shared/nouns/answer.ts';
import { type Item, type ItemHead, plainText } from '../../../shared/nouns/item.ts';
import { asksPair, pairLabels, pairTexts, wasSwapped } from '../../../shared/nouns/pair.ts';
import {
  isContinuous,
  isGradable,
  mapQuestions,
  optionsFor,
  ownQuestion,
  type Question,
} from '../../../shared/nouns/question.ts';
import type { ItemSet } from '../../../shared/nouns/set.ts';
import { BETWEEN_QUESTIONS } from '../../store/audit-labels.ts';
import { hasModelLabels, listModelLabels, type ModelLabel } from '../../store/audit-replies.ts';
import { getItem, iterateItems, listItemHeads } from '../../store/items.ts';
import { listOrdinarySets, listSets } from '../../store/sets.ts';
import type { Study } from '../../store/study.ts';
import { sharedLabels } from '../results/scale-labels.ts';

/** A facet by one of these names says whose work an item holds. */
export const isModelFacet = (name: string): boolean =>
  /^(judged[ _-]?)?(model|system|llm|generator)([ _-]?name)?$/i.test(name);

function measureOf(study: Study, set: ItemSet, question: Question) {
  const lists = isContinuous(question)
    ? [[...new Set([...optionsFor(question), ...sharedLabels(study, set.id, question)])].sort((a, b) => +a - +b)]
    : new Set(listItemHeads(study, set.id).map((head) => optionsFor(question, head)));
  const labels = [...new Set([...lists].flat())];
  const dimension = dimensionOf(question, labels);
  const optionsDiffer = [...lists].some(({ length }) => length < labels.length);
  if (dimension.values && !optionsDiffer) return dimension;
  // The judge may abstain just as people may, so among categories "can't tell" is one more.
  const withAbstain = dimensionOf({ ...question, kind: 'single', options: [], ordered: false }, [
    ...new Set([...labels, ABSTAIN_LABEL]),
  ]);
  return { ...withAbstain, question, optionsDiffer, scores: optionsDiffer ? [] : withAbstain.scores };
}

function verdictOfAnswer(
  { judge, state, value, optionOrder, raw }: ModelLabel,
  item: Pick<ItemHead, 'questions'>,
  { question, labels }: Dimension,
  interpret = (choice: string) => choice,
): CaseVerdict {
  const label = state === 'abstained' ? ABSTAIN_LABEL : value && interpret(value);
  const shown = optionOrder === null ? ownQuestion(item, question.id).options : TextList.parse(JSON.parse(optionOrder));
  return {
    judge,
    dimension: question.id,
    label: label !== null && labels.includes(label) ? label : null,
    reasoning: raw,
    position: (shown?.indexOf(value ?? '') ?? -1) + 1 || null,
  };
}

/** Each model's answers to a dimension's question, by item: its first, or on a pair its first in each order. */
export const answersByItem = (study: Study, setId: number, { question }: Dimension) =>
  Map.groupBy(listModelLabels(study, setId, question.id, asksPair(question)), ({ itemId }) => itemId);

/** Models' answers on an item as judges' verdicts. `interpret` gives the label that a choice amounts to. */
export function verdictsOfAnswers(
  answers: readonly ModelLabel[],
  item: Pick<ItemHead, 'questions'>,
  dimension: Dimension,
  interpret?: (choice: string) => string,
): CaseVerdict[] {
  const labels = pairLabels(dimension.question, item);
  const isSwapped = ({ optionOrder }: ModelLabel) =>
    labels && optionOrder !== null && wasSwapped(labels, TextList.parse(JSON.parse(optionOrder)));
  const verdictOf = (answer: ModelLabel) => verdictOfAnswer(answer, item, dimension, interpret);
  return Array.from(Map.groupBy(answers, ({ judge }) => judge).values(), (own) => {
    const [asGiven, swapped] = [own.find((answer) => !isSwapped(answer)), own.find(isSwapped)];
    return asGiven && swapped ? { ...verdictOf(asGiven), swapped: verdictOf(swapped).label } : verdictOf(own[0]!);
  });
}

/** What a case needs for the biases and the win rates, if any of these questions asks which of its texts wins. */
function pairOf(item: Item, questions: readonly Question[]): Case['pair'] {
  const labels = questions.flatMap((question) => {
    const own = pairLabels(question, item);
    return own ? [[question.id, own] as const] : [];
  });
  if (labels.length === 0) return undefined;
  return { labels: new Map(labels), lengths: pairTexts(item.blocks)?.map((text) => text.trim().length) ?? null };
}

const idOf = (set: ItemSet, questions: readonly Question[]) =>
  `table/${set.id}/${questions.map(({ id }) => id).join(BETWEEN_QUESTIONS)}`;

function sourceOf(study: Study, set: ItemSet, questions: readonly Question[]): AuditSource {
  const dimensions = questions.map((question) => measureOf(study, set, question));

  function cases(): Case[] {
    const answers = dimensions.map((dimension) => answersByItem(study, set.id, dimension));
    if (answers.every(({ size }) => size === 0)) return [];
    return iterateItems(study, set.id)
      .filter(({ id }) => answers.some((byItem) => byItem.has(id)))
      .map((item): Case => {
        const { key, facets, cluster, family } = item;
        return {
          key,
          name: key,
          model: Object.entries(facets).find(([name]) => isModelFacet(name))?.[1] ?? null,
          facets,
          cluster,
          family,
          verdicts: dimensions.flatMap((dimension, at) =>
            verdictsOfAnswers(answers[at]!.get(item.id) ?? [], item, dimension),
          ),
          length: plainText(item.blocks).length,
          position: null,
          pair: pairOf(item, questions),
          itemId: item.id,
        };
      })
      .toArray();
  }

  const isRubric = questions.length > 1;
  const part = isRubric ? `${questions.length} criteria` : questions[0]!.name;
  return {
    id: idOf(set, questions),
    title: `A model’s labels on “${set.name}”${set.questions.length > 1 ? `, ${part}` : ''}`,
    description: isRubric
      ? 'People see a case once, and answer every question that the judge answered.'
      : 'People answer the question that the judge answered.',
    instructions: set.instructions,
    dimensions,
    markdown: set.markdown ?? false,
    cases,
    show({ itemId }) {
      const item = getItem(study, itemId!);
      return { blocks: item.blocks, questions: mapQuestions({ questions }, ({ id }) => ownQuestion(item, id)) };
    },
    labelledIn: set.id,
    positionOf: 'the judge’s choice',
  };
}

/** A judge in a table is a model rater on an ordinary set. All the questions that models answered are one rubric. */
export const tableAudits = (study: Study): AuditSource[] =>
  listOrdinarySets(study).flatMap((set) => {
    const judged = set.questions.filter((each) => isGradable(each) && hasModelLabels(study, set.id, each.id));
    return judged.length > 0 ? [sourceOf(study, set, judged)] : [];
  });

/** The source with this id, which may name any of a set's questions. */
export function tableAuditNamed(study: Study, id: string): AuditSource | undefined {
  const [, setId, named = ''] = /^table\/(\d+)\/(.*)$/s.exec(id) ?? [];
  const set = listSets(study).find((each) => each.id === Number(setId));
  const wanted = [named, ...named.split(BETWEEN_QUESTIONS)];
  const questions = set?.questions.filter((question) => isGradable(question) && wanted.includes(question.id)) ?? [];
  return set && questions.length > 0 ? sourceOf(study, set, questions) : undefined;
}
