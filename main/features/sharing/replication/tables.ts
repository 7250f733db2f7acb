// A replication folder's tables. Each names its columns, so that nothing which is added to an export can leak into one.
import type { NamedQuestion } from '../../../../shared/analysis/measured-question.ts';
import { judgedRows } from '../../../../shared/audit/sheet.ts';
import { ABSTAIN_LABEL } from '../../../../shared/nouns/answer.ts';
import { plainText } from '../../../../shared/nouns/item.ts';
import { ownQuestion, type Question } from '../../../../shared/nouns/question.ts';
import type { Cell, ExportTable } from '../../../../shared/report.ts';
import { iterateItems, listItemHeads } from '../../../store/items.ts';
import { pseudonymFinder } from '../../../store/raters.ts';
import { retiredItems } from '../../../store/retirement.ts';
import type { Study } from '../../../store/study.ts';
import type { OpenAudit } from '../../audits/open.ts';
import { sampleOfSet } from '../../results/counting.ts';
import { answersTable } from '../export/tables.ts';

/** A question that has results. */
export type Asked = Pick<NamedQuestion, 'setId' | 'setName'> & { question: Question };

const WITH_RETIRED = { withRetired: true };
const ANSWER_COLUMNS =
  'set item question rater kind sample label state verdict round round_kind asked excluded retired';

/** What was written in words stays out, and so does every answer to a question that is only a comment. */
export function answerRows(study: Study, asked: readonly Asked[]): ExportTable {
  const kinds = new Map(
    asked.map(({ setName, question }) => [JSON.stringify([setName, question.name]), question.kind]),
  );
  const [all, header] = [answersTable(study, { pseudonyms: true }), ANSWER_COLUMNS.split(' ')];
  const places = new Map(all.header.map((name, place) => [name, place]));
  const rows = Iterator.from(all.rows).flatMap((row) => {
    const cell = (column: string) => row[places.get(column) ?? -1] ?? null;
    const kind = kinds.get(JSON.stringify([cell('set'), cell('question')]));
    // A question that was replaced may have had this one's name, and been one in words.
    const isWritten = kind === 'text' || /"kind":"text"/.test(String(cell('question_form')));
    return kind ? [header.map((column) => (column === 'label' && isWritten ? null : cell(column)))] : [];
  });
  return { header, rows: rows.toArray() };
}

/** Facets stay out: they are whatever other columns the items' file had. */
export function itemRows(study: Study, asked: readonly Asked[]): ExportTable {
  const retired = retiredItems(study);
  const rows = [...new Map(asked.map(({ setId, setName }) => [setId, setName]))].flatMap(([setId, setName]) => {
    const sample = sampleOfSet(study, setId);
    return Array.from(iterateItems(study, setId, WITH_RETIRED), ({ id, key, blocks, cluster, family }): Cell[] => {
      const { stratum = null, probability = null } = sample?.drawn.get(id) ?? {};
      return [setName, key, cluster, family, stratum, probability, retired.has(id), plainText(blocks)];
    });
  });
  return { header: ['set', 'item', 'cluster', 'family', 'stratum', 'inclusion', 'retired', 'text'], rows };
}

export function questionRows(study: Study, asked: readonly Asked[]): ExportTable {
  const rows = asked.flatMap(({ setId, setName, question }) =>
    listItemHeads(study, setId, WITH_RETIRED).map((head): Cell[] => {
      const { gold, options, prompt } = ownQuestion(head, question.id);
      const own = 'options' in question && options ? JSON.stringify(options) : null;
      return [setName, head.key, question.name, gold, own, prompt];
    }),
  );
  return { header: ['set', 'item', 'question', 'gold', 'options', 'wording'], rows };
}

export const AUDIT_VERDICT_COLUMNS = ['audit', 'case', 'weight', 'judge', 'verdict'];
export const AUDIT_LABEL_COLUMNS = ['audit', 'case', 'rater', 'label'];

/** Each criterion of an audit, with its labelled cases. They are numbered, since a case's name may hold a person's. */
export function auditedCriteria(study: Study, open: OpenAudit) {
  const pseudonymFor = pseudonymFinder(study);
  return open.source.dimensions.map((dimension) => {
    const sheet = open.sheetOf(dimension);
    const name = `Audit ${open.audit.id}, ${open.audit.name}: ${dimension.question.name}`;
    const numbers = new Map(sheet.rows.map(({ head }, place) => [head, place + 1]));
    const { labels, values, optionsDiffer = false } = dimension;
    return {
      design: { name, panel: sheet.panel, labels, values, optionsDiffer, abstainLabel: ABSTAIN_LABEL },
      verdicts: sheet.judges.flatMap((judge) =>
        judgedRows(sheet, judge).map(({ head, weight, judged }) => [name, numbers.get(head)!, weight, judge, judged]),
      ),
      labels: sheet.rows.flatMap(({ head, votes }) =>
        votes.map(({ rater, label }) => [name, numbers.get(head)!, pseudonymFor(rater), label]),
      ),
    };
  });
}
