import { ABSTAIN_LABEL } from '../../shared/nouns/answer.ts';
import { plainText } from '../../shared/nouns/item.ts';
import { optionsFor } from '../../shared/nouns/question.ts';
import { pseudonymOf } from '../../shared/nouns/rater.ts';
import type { Cell, ExportTable } from '../../shared/report.ts';
import { ANSWER_COLUMNS, FACET_PREFIX, ITEM_COLUMNS } from '../../shared/tables/own-export.ts';
import { roleOfHeader } from '../../shared/tables/roles.ts';
import { iterateAnswers, verdictsOn } from '../store/answers.ts';
import { iterateItems, listItemHeads } from '../store/items.ts';
import { listRaters } from '../store/raters.ts';
import { listSets } from '../store/sets.ts';
import type { Study } from '../store/study.ts';

export interface ExportOptions {
  pseudonyms: boolean;
}

/** One row for each current answer, with the verdict that scores it if a judge gave one. */
export function answersTable(study: Study, { pseudonyms }: ExportOptions): ExportTable {
  const raters = new Map(listRaters(study).map((rater) => [rater.id, rater]));
  const items = new Map(
    listSets(study).flatMap((set) => listItemHeads(study, set.id).map(({ id, key }) => [id, { key, set }] as const)),
  );
  function* rows() {
    for (const answer of iterateAnswers(study)) {
      const { key, set } = items.get(answer.itemId)!;
      const rater = raters.get(answer.raterId)!;
      const verdicts = rater.kind === 'model' ? verdictsOn(study, answer.id) : [];
      const judged = verdicts.find(({ verdict }) => verdict !== null) ?? verdicts[0];
      const declined = answer.value === null && judged?.verdict === 'not attempted';
      const row: Record<(typeof ANSWER_COLUMNS)[number], Cell> = {
        item: key,
        rater: pseudonyms ? pseudonymOf(rater) : rater.name,
        kind: rater.kind,
        question: set.questions.find(({ id }) => id === answer.question)?.name ?? answer.question,
        label: answer.state === 'abstained' ? ABSTAIN_LABEL : answer.value,
        state: declined ? 'abstained' : answer.state,
        set: set.name,
        sample: answer.sample,
        seconds: answer.activeMs === null ? null : answer.activeMs / 1000,
        position: answer.position,
        option_order: answer.optionOrder && JSON.stringify(answer.optionOrder),
        abstain_offered: answer.abstainOffered,
        told_credit: answer.toldCredit,
        response: answer.raw,
        verdict: judged ? (judged.verdict ?? 'unparsed') : null,
        judge: judged ? (raters.get(judged.judgeId)?.name ?? null) : null,
        reasoning: judged?.reasoning ?? null,
        source: answer.source,
        answered_at: answer.createdAt,
      };
      yield ANSWER_COLUMNS.map((column) => row[column]);
    }
  }
  return { header: [...ANSWER_COLUMNS], rows: rows() };
}

/** One row for each item. `blocks` holds the layout wherever the text alone would lose it. */
export function itemsTable(study: Study): ExportTable {
  const sets = listSets(study);
  const facets = [
    ...new Set(sets.flatMap(({ id }) => listItemHeads(study, id).flatMap((head) => Object.keys(head.facets)))),
  ];
  function* rows() {
    for (const set of sets) {
      const question = set.questions[0]!;
      for (const item of iterateItems(study, set.id)) {
        const [first, second] = item.blocks;
        const isPlain = first?.kind === 'prose' && !first.heading && !second;
        const options = optionsFor(set, question, item);
        const row: Record<(typeof ITEM_COLUMNS)[number], Cell> = {
          id: item.key,
          set: set.name,
          text: plainText(item.blocks),
          question: item.prompt ?? (question.prompt || null),
          options: options.length > 1 ? JSON.stringify(options) : null,
          gold: item.gold,
          cluster: item.cluster,
          family: item.family,
          blocks: isPlain ? null : JSON.stringify(item.blocks),
        };
        const own = new Map(Object.entries(item.facets));
        yield [...ITEM_COLUMNS.map((column) => row[column]), ...facets.map((facet) => own.get(facet) ?? null)];
      }
    }
  }
  const facetHeaders = facets.map((name) =>
    roleOfHeader(name) || name.startsWith(FACET_PREFIX) ? FACET_PREFIX + name : name,
  );
  return { header: [...ITEM_COLUMNS, ...facetHeaders], rows: rows() };
}
