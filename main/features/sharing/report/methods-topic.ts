import type { ResultTable } from '../../../../shared/tables/result-table.ts';
import { andList, capitalised } from '../../../../shared/text.ts';
import type { QuestionResults } from '../../results/baseline/report-question.ts';

/** One topic of the methods: what the study recorded of it, and what it did not. Nothing is ever filled in. */
export interface Topic {
  title: string;
  facts: string[];
  missing?: string[];
  tables?: ResultTable[];
}

export const UNITS = { cluster: 'clusters', family: 'families', item: 'items' };

/** A sentence or a missing thing that applies only under a condition. */
export const when = (applies: unknown, text: string): string[] => (applies ? [text] : []);

/** Titles, with a set's name in place of all its questions'. */
function nameQuestions(some: readonly QuestionResults[], all: readonly QuestionResults[]): string {
  const inPart = new Set(all.filter((each) => !some.includes(each)).map(({ question }) => question.setId));
  const names = some.map(({ question: { setId, setName, title } }) => (inPart.has(setId) ? title : setName));
  return andList([...new Set(names)]);
}

/**
 * Returns a function that states something of each question to which it applies. A text starts in lower case: it is said
 * once for all the questions that share it, and names them unless it is true of every one in the report.
 */
export const statingOf =
  (all: readonly QuestionResults[]) =>
  (textOf: (results: QuestionResults) => string | false | null | undefined, { isCount = false } = {}): string[] =>
    Array.from(Map.groupBy(all, textOf)).flatMap(([text, own]) => {
      if (!text) return [];
      // A count that several questions share must not read as their total.
      if (isCount && own.length > 1) return `On each question of ${nameQuestions(own, all)}, ${text}`;
      return own.length === all.length ? capitalised(text) : `On ${nameQuestions(own, all)}, ${text}`;
    });

/** For whole sentences that follow “On a set,”. */
export const lowerFirst = (text: string): string => text.replace(/^[A-Z](?![A-Z])/, (letter) => letter.toLowerCase());
