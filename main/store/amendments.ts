import { z } from 'zod';
import { type Block, Blocks } from '../../shared/nouns/item.ts';
import type { Respelling } from '../../shared/respelling.ts';
import type { Study } from './study.ts';

const AmendmentKind = z.enum([
  'retired',
  'restored',
  'deleted',
  'new item',
  'text',
  'wording',
  'spelling',
  'options',
  'gold',
  'instructions',
  'new question',
  'replaced question',
  'other',
  /** An edit that an earlier Juryroom kept only in its log. */
  'logged',
]);

/** A change to what is asked or scored. With no item it is to the whole set, and with no question to all of them. */
export interface Amendment {
  kind: z.infer<typeof AmendmentKind>;
  setId: number | null;
  itemId: number | null;
  question: string | null;
  /** An item's text is its blocks, as JSON. */
  before: string | null;
  after: string | null;
  note: string;
}

type Place = Pick<Amendment, 'setId'> & Partial<Pick<Amendment, 'itemId' | 'question'>>;

/** People's and models' current answers to a set, an item or a question, retired or not. */
export function countAnswersTo(study: Study, { setId, itemId = null, question = null }: Place): number {
  const items = itemId === null ? '(SELECT id FROM item WHERE set_id = :setId)' : '(:itemId)';
  const select = study.sql<number>(`
    SELECT count(*) FROM current_answer
    WHERE item_id IN ${items} AND coalesce(question = :question, 1) AND state <> 'skipped'`);
  return select.pluck().get({ setId, itemId, question }) ?? 0;
}

/** One that a file made goes when its import is undone. */
export function recordAmendment(
  study: Study,
  amendment: Place & Pick<Amendment, 'kind'> & Partial<Amendment>,
  fileId: number | null = null,
): void {
  const { kind, setId, itemId = null, question = null, before = null, after = null, note = '' } = amendment;
  const insert = study.sql(`
    INSERT INTO amendment (at, kind, set_id, item_id, question, answers, made_by_file, note, before, after)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`);
  const answers = countAnswersTo(study, amendment);
  insert.run(new Date().toISOString(), kind, setId, itemId, question, answers, fileId, note, before, after);
}

export type RecordedAmendment = Amendment & {
  at: string;
  answers: number;
  itemKey: string | null;
  fileId: number | null;
};

function selectAmendments(study: Study, condition: string, ...values: unknown[]): RecordedAmendment[] {
  const select = study.sql<RecordedAmendment>(`
    SELECT at, kind, amendment.set_id AS setId, item_id AS itemId, key AS itemKey, question, answers, note, before, after,
      made_by_file AS fileId
    FROM amendment LEFT JOIN item ON item.id = item_id WHERE ${condition} ORDER BY amendment.id`);
  return select.all(...values).map((row) => ({ ...row, kind: AmendmentKind.parse(row.kind) }));
}

export const amendmentsOfKind = (study: Study, kind: Amendment['kind']) => selectAmendments(study, 'kind = ?', kind);

export const amendmentsOfItem = (study: Study, itemId: number) => selectAmendments(study, 'item_id = ?', itemId);

const SINCE_LABELLING = `(answers > 0 OR at > (
  SELECT min(created_at) FROM live_answer WHERE rater_id IN (SELECT id FROM rater WHERE kind <> 'model')))`;

const EARLIER_PILOTS = "(SELECT id FROM draw WHERE request ->> 'pilot' AND created_at <= amendment.at)";
const ITS_ITEMS = '(SELECT own.id FROM item AS own WHERE own.set_id = amendment.set_id)';

// A main round may have packets out before it has answers. A model's answer is to the question as it was worded then.
const FROM_PILOTING = `(
  amendment.kind IN ('instructions', 'wording', 'options', 'spelling', 'new question', 'replaced question')
  AND EXISTS ${EARLIER_PILOTS}
  AND NOT EXISTS (
    SELECT 1 FROM draw JOIN draw_item ON draw_id = draw.id
    WHERE created_at <= amendment.at AND draw.id NOT IN ${EARLIER_PILOTS} AND draw_item.item_id IN ${ITS_ITEMS})
  AND NOT EXISTS (
    SELECT 1 FROM live_answer AS given JOIN rater ON rater.id = given.rater_id
    WHERE given.item_id IN ${ITS_ITEMS} AND given.created_at <= amendment.at
      AND (rater.kind <> 'model' OR amendment.kind <> 'instructions')
      AND (given.item_id, given.rater_id) NOT IN (
        SELECT dealing.item_id, dealing.rater_id FROM dealing WHERE draw_id IN ${EARLIER_PILOTS})))`;

/** Those made to something that had answers, or after any person's first answer. */
export const amendmentsSinceLabelling = (study: Study) => selectAmendments(study, SINCE_LABELLING);

/** The same, less what a pilot is for: changing how a set is asked, before the work that counts has begun. */
export const amendmentsBeyondPiloting = (study: Study) =>
  selectAmendments(study, `${SINCE_LABELLING} AND NOT ${FROM_PILOTING}`);

/** Returns a finder of the corrections to a question's options that bear on an item, earliest first. */
export function respellingFinder(study: Study): (setId: number, itemId: number, question: string) => Respelling[] {
  const all = amendmentsOfKind(study, 'spelling');
  return (setId, itemId, question) =>
    all
      .filter((each) => each.setId === setId && each.question === question && (each.itemId ?? itemId) === itemId)
      .map(({ before, after }) => ({ from: before!, to: after! }));
}

/** The texts that the owner edited an item from, latest first. One that a file replaced may have been another item. */
export function formerTexts(study: Study, itemId: number): Block[][] {
  const edits = amendmentsOfItem(study, itemId).filter(({ kind }) => kind === 'text');
  return edits
    .slice(edits.findLastIndex(({ fileId }) => fileId !== null) + 1)
    .flatMap(({ before }) => (before === null ? [] : [Blocks.parse(JSON.parse(before))]))
    .reverse();
}
