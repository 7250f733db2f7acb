import { ABSTAIN_LABEL } from '../../../../shared/nouns/answer.ts';
import { type Item, plainText } from '../../../../shared/nouns/item.ts';
import {
  defaultQuestion,
  isContinuous,
  optionsFor,
  ownQuestion,
  promptFor,
  type Question,
} from '../../../../shared/nouns/question.ts';
import { pseudonymOf } from '../../../../shared/nouns/rater.ts';
import { type ItemSet, questionsEverAsked } from '../../../../shared/nouns/set.ts';
import type { Cell, ExportTable } from '../../../../shared/report.ts';
import {
  ANSWER_COLUMNS,
  DESIGN_COLUMNS,
  FACET_PREFIX,
  ITEM_COLUMNS,
  QUESTION_COLUMNS,
  RETIRED_COLUMN,
  SetDefinition,
} from '../../../../shared/tables/own-export.ts';
import { isPersonal, roleOfHeader } from '../../../../shared/tables/roles.ts';
import { iterateAnswers, verdictsOn } from '../../../store/answers.ts';
import { excludedIds } from '../../../store/exclusions.ts';
import { fileNameOf } from '../../../store/imports.ts';
import { iterateItems, listItemHeads } from '../../../store/items.ts';
import { countVerdictsByJudge } from '../../../store/provenance.ts';
import { ratersById } from '../../../store/raters.ts';
import { retiredItems } from '../../../store/retirement.ts';
import { getSetNamed, listOrdinarySets, listSets } from '../../../store/sets.ts';
import type { Study } from '../../../store/study.ts';
import { designColumns, roundColumns } from '../../results/design-columns.ts';
import { verdictsByPeople } from '../../results/marks.ts';

export interface ExportOptions {
  pseudonyms: boolean;
  /** Without it, every ordinary set: those that another feature made are written only by name. */
  set?: string;
}

const WITH_RETIRED = { withRetired: true };

export const setsToExport = (study: Study, name: string | undefined): ItemSet[] =>
  name ? [getSetNamed(study, name, WITH_RETIRED)] : listOrdinarySets(study, WITH_RETIRED);

/** The column that marks a retired item, or an answer to one or to a retired question. A study with neither has none. */
function retiredColumn(study: Study) {
  const retired = retiredItems(study);
  const isNeeded = retired.size > 0 || listSets(study).some((set) => set.retiredQuestions?.length);
  return {
    header: isNeeded ? [RETIRED_COLUMN] : [],
    cellsOf: (itemId: number, isAsked = true): Cell[] => (isNeeded ? [retired.has(itemId) || !isAsked] : []),
  };
}

/** A label alone is taken for a single choice, so any other kind of question, or an order, is spelled out. */
const formOf = (question: Question | undefined) =>
  question && (question.kind !== 'single' || question.ordered)
    ? JSON.stringify({ ...question, prompt: '', ...('anchors' in question && { anchors: '' }) })
    : null;

const optionsCell = (options: readonly string[]) => (options.length > 1 ? JSON.stringify(options) : null);

/** One row for each current answer. The verdict that scores it has columns of its own, and any others share one. */
export function answersTable(study: Study, { pseudonyms, set: setName }: ExportOptions): ExportTable {
  const raters = ratersById(study);
  const items = new Map(
    setsToExport(study, setName).flatMap((set) =>
      listItemHeads(study, set.id, WITH_RETIRED).map((head) => [head.id, { ...head, set }] as const),
    ),
  );
  const hasVerdicts = countVerdictsByJudge(study).length > 0;
  const marks = verdictsByPeople(study, setsToExport(study, setName));
  const excluded = excludedIds(study);
  const [round, design, retired] = [roundColumns(study), designColumns(study), retiredColumn(study)];
  function* rows() {
    for (const answer of iterateAnswers(study)) {
      const item = items.get(answer.itemId);
      if (!item) continue;
      const rater = raters.get(answer.raterId)!;
      const question = questionsEverAsked(item.set).find(({ id }) => id === answer.question);
      const isAsked = item.set.questions.some(({ id }) => id === answer.question);
      const verdicts = (hasVerdicts ? verdictsOn(study, answer.id) : []).map(({ judgeId, verdict, reasoning }) => ({
        judge: raters.get(judgeId)?.name ?? null,
        verdict,
        reasoning,
      }));
      if (marks.has(answer.id))
        verdicts.unshift({ judge: 'People’s marks', verdict: marks.get(answer.id)!, reasoning: null });
      const judged = verdicts.find(({ verdict }) => verdict !== null) ?? verdicts[0];
      const declined = answer.value === null && judged?.verdict === 'not attempted';
      // A file is often named after the person who filled it in.
      const showsFile = answer.fileId !== null && !(pseudonyms && rater.kind !== 'model');
      const row: Record<(typeof ANSWER_COLUMNS)[number], Cell> = {
        item: item.key,
        rater: pseudonyms ? pseudonymOf(rater) : rater.name,
        kind: rater.kind,
        question: question?.name ?? answer.question,
        label: answer.state === 'abstained' ? ABSTAIN_LABEL : answer.value,
        state: declined ? 'abstained' : answer.state,
        set: item.set.name,
        sample: answer.sample,
        seconds: answer.activeMs === null ? null : answer.activeMs / 1000,
        position: answer.position,
        option_order: answer.optionOrder && JSON.stringify(answer.optionOrder),
        abstain_offered: answer.abstainOffered,
        told_credit: answer.toldCredit,
        response: answer.raw,
        verdict: judged ? (judged.verdict ?? 'unparsed') : null,
        judge: judged?.judge ?? null,
        reasoning: judged?.reasoning ?? null,
        source: answer.source,
        answered_at: answer.createdAt,
        file: showsFile ? (fileNameOf(study, answer.fileId ?? 0) ?? null) : null,
        file_row: answer.fileRow,
        question_form: formOf(question),
        more_verdicts: verdicts.length > 1 ? JSON.stringify(verdicts.filter((each) => each !== judged)) : null,
        cluster: item.cluster,
        family: item.family,
        excluded: excluded.has(rater.id),
        options:
          question &&
          !isContinuous(question) &&
          (question.kind !== 'multiple' || ownQuestion(item, question.id).options)
            ? optionsCell(optionsFor(question, item))
            : null,
      };
      yield [
        ...ANSWER_COLUMNS.map((column) => row[column]),
        ...round.cellsOf(answer),
        ...design.cellsOf(item.id),
        ...retired.cellsOf(item.id, isAsked),
      ];
    }
  }
  return { header: [...ANSWER_COLUMNS, ...round.header, ...design.header, ...retired.header], rows: rows() };
}

const questionCells = (item: Item, question: Question) => ({
  question: promptFor(question, item) || null,
  options: optionsCell(optionsFor(question, item)),
  gold: ownQuestion(item, question.id).gold,
});

/** One row for each item. `blocks` holds the layout wherever the text alone would lose it. */
export function itemsTable(study: Study, { set: setName }: Pick<ExportOptions, 'set'> = {}): ExportTable {
  const sets = setsToExport(study, setName);
  const heads = new Map(sets.map((set) => [set, listItemHeads(study, set.id, WITH_RETIRED)]));
  const facets = [...new Set([...heads.values()].flat().flatMap((head) => Object.keys(head.facets)))];
  const othersOf = (set: ItemSet) =>
    set.questions.filter(
      (each) => each !== defaultQuestion(set) && heads.get(set)!.some((head) => Object.hasOwn(head.questions, each.id)),
    );
  const [design, retired] = [designColumns(study), retiredColumn(study)];
  const names = [...new Set(sets.flatMap(othersOf).map(({ name }) => name))];
  function* rows() {
    for (const set of sets) {
      const others = names.map((name) =>
        set.questions.find((each) => each.name === name && each !== defaultQuestion(set)),
      );
      let definition: string | null = JSON.stringify(SetDefinition.parse(set));
      for (const item of iterateItems(study, set.id, WITH_RETIRED)) {
        const [first, second] = item.blocks;
        const isPlain = first?.kind === 'prose' && !first.heading && !second;
        const row: Record<(typeof ITEM_COLUMNS)[number], Cell> = {
          id: item.key,
          set: set.name,
          text: plainText(item.blocks),
          ...questionCells(item, defaultQuestion(set)),
          cluster: item.cluster,
          family: item.family,
          blocks: isPlain ? null : JSON.stringify(item.blocks),
          set_definition: definition,
        };
        definition = null;
        const own = new Map(Object.entries(item.facets));
        const asked = others.flatMap((question) =>
          QUESTION_COLUMNS.map((column) => (question ? questionCells(item, question)[column] : null)),
        );
        yield [
          ...ITEM_COLUMNS.map((column) => row[column]),
          ...asked,
          ...facets.map((facet) => own.get(facet) ?? null),
          ...design.cellsOf(item.id),
          ...retired.cellsOf(item.id),
        ];
      }
    }
  }
  const facetHeaders = facets.map((name) =>
    roleOfHeader(name) ||
    isPersonal(name) ||
    [...DESIGN_COLUMNS, RETIRED_COLUMN].includes(name) ||
    /^(facet|question|options|gold):/.test(name)
      ? FACET_PREFIX + name
      : name,
  );
  const questionHeaders = names.flatMap((name) => QUESTION_COLUMNS.map((column) => `${column}:${name}`));
  return {
    header: [...ITEM_COLUMNS, ...questionHeaders, ...facetHeaders, ...design.header, ...retired.header],
    rows: rows(),
  };
}
