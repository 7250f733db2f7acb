import type { AnswerRow, Verdict } from '../../../shared/nouns/answer.ts';
import type { Facets, ItemContent } from '../../../shared/nouns/item.ts';
import type { OwnQuestions, Question } from '../../../shared/nouns/question.ts';
import type { RaterKind } from '../../../shared/nouns/rater.ts';
import type { SetContent } from '../../../shared/nouns/set.ts';
import type { InTemporaryStore } from '../../store/temporary-store.ts';
import type { FileWrites } from './file-writes.ts';

/** The id of something that is planned but not yet written. Its queued insert fills in the real one. */
export const UNWRITTEN = 0;

export interface DraftSet {
  id: number;
  content: SetContent;
  changed: boolean;
  /** Read from the study on first use. */
  items?: Map<string, DraftItem>;
}

export interface DraftItem {
  id: number;
  set: DraftSet;
  questions: OwnQuestions;
  facets: Facets;
  /** Present once this import has a row for the item; otherwise the stored content stands. */
  content?: ItemContent;
  /** Its number among the items that this import answers. */
  place?: number;
}

/** All that is needed to tell what a question's name or a label means. */
export type AskedItem = Pick<DraftItem, 'set' | 'questions'>;

export interface DraftRater {
  id: number;
  name: string;
  kind: RaterKind;
  unnamed?: boolean;
  /** What a new rater's file knows them by, where that is not their name. */
  alias?: string;
}

export type AnswerDetails = Partial<
  Pick<
    AnswerRow,
    'optionOrder' | 'position' | 'activeMs' | 'toldCredit' | 'abstainOffered' | 'createdAt' | 'raw' | 'device'
  >
>;

/** Who answers which question, and which sample it is: one object for all the items that have such an answer. */
export interface AnswerSlot {
  rater: DraftRater;
  question: string;
  sample: number;
  /** What this import has planned so far, by the item's `place`. A map would take four times the room. */
  answers: (DraftAnswer | undefined)[];
}

/** An answer that is stored or planned. */
export interface DraftAnswer extends Pick<AnswerRow, 'state' | 'value' | 'sequence'> {
  id: number;
  details: InTemporaryStore<AnswerDetails> | null;
  /** The file of this import that wrote it, if one did. */
  writtenBy: FileWrites | null;
  lastVerdict?: DraftVerdict | null;
}

export interface DraftVerdict {
  judge: DraftRater;
  verdict: Verdict | null;
  earlier: DraftVerdict | null;
}

export interface IncomingAnswer {
  item: DraftItem;
  question: Question;
  rater: DraftRater;
  sample: number;
  /** Each is blank where the file gives none. */
  label: string;
  response: string;
  /** The label is the name of an option in the tool that wrote the file. */
  wasOffered?: boolean;
  /** The file says outright what kind of rater this is, so a person's reply in words is no slip of a column. */
  isKindGiven?: boolean;
  isRaterExcluded?: boolean;
  /** Where the file says outright that there is no label. */
  state?: 'abstained' | 'skipped' | 'unparsed';
  judged?: { judge: DraftRater; verdict: Verdict | null; reasoning: string | null };
  details?: Omit<AnswerDetails, 'raw' | 'device'>;
  /** The options as a judge had them with a pair's texts swapped. Its label is in the original terms all the same. */
  swappedOrder?: string[];
  /** When it was given, where the file is a log of work: then the latest counts, whatever the order of import. */
  madeAt?: string;
  /** The file has a later answer under the same key. */
  outdated?: boolean;
  row: number;
}
