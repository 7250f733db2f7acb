import { TextList } from '../../shared/nouns/answer.ts';
import type { Study } from './study.ts';

/** A benchmark scores its own imported answers, unparsed ones included, so those are not the owner's to settle. */
const MODELS_ANSWERS = `active_answer AS answer
  JOIN rater ON rater.id = rater_id AND kind = 'model'
  JOIN item ON item.id = item_id
  JOIN live_set AS item_set ON item_set.id = set_id AND (source <> 'import' OR content ->> 'origin' IS NULL)`;
const TRIMMED = `trim(coalesce(raw, ''), char(9, 10, 13, 32))`;

interface ModelAnswerCounts {
  raterId: number;
  model: string;
  setId: number;
  question: string;
  answered: number;
  abstained: number;
  unparsed: number;
  imported: number;
  run: number;
}

/** As in the results, a reply that its first judge found not attempted is an abstention. */
export function countModelAnswers(study: Study): ModelAnswerCounts[] {
  const select = study.sql<ModelAnswerCounts>(`
    SELECT raterId, model, setId, question, total(state = 'answered') AS answered, total(state = 'abstained') AS abstained,
      total(state = 'unparsed') AS unparsed, total(source = 'import') AS imported, total(source = 'run') AS run
    FROM (
      SELECT rater_id AS raterId, rater.name AS model, set_id AS setId, question,
        iif(state = 'answered' AND value IS NULL AND (
          SELECT verdict FROM current_verdict WHERE answer_id = answer.id AND verdict IS NOT NULL ORDER BY judge_id
        ) = 'not attempted', 'abstained', state) AS state,
        iif(source = 'settled', iif(answer.file_id IS NULL, 'run', 'import'), source) AS source
      FROM ${MODELS_ANSWERS})
    GROUP BY setId, question, raterId`);
  return select.all();
}

export function countUnparsedReplies(study: Study): number {
  return study.sql<number>(`SELECT count(*) FROM ${MODELS_ANSWERS} WHERE state = 'unparsed'`).pluck().get() ?? 0;
}

/** One question's unparsed replies: those of one model, or of all. */
export interface UnparsedScope {
  setId: number;
  question: string;
  raterId: number | null;
}

const IN_SCOPE = `state = 'unparsed' AND set_id = :setId AND question = :question AND coalesce(rater_id = :raterId, 1)`;

interface ReplyGroup {
  /** One of the answers with this text. */
  answerId: number;
  count: number;
  /** A JSON list. */
  models: string;
  groups: number;
}

/** The different texts, most frequent first. */
export function groupUnparsed(study: Study, { setId, question, raterId }: UnparsedScope, limit: number) {
  const select = study.sql<ReplyGroup>(`
    SELECT min(answer.id) AS answerId, count(*) AS count, json_group_array(DISTINCT rater.name) AS models, count(*) OVER () AS groups
    FROM ${MODELS_ANSWERS} WHERE ${IN_SCOPE} GROUP BY ${TRIMMED} ORDER BY count DESC, answerId LIMIT :limit`);
  const rows = select.all({ setId, question, raterId, limit });
  return {
    total: rows[0]?.groups ?? 0,
    groups: rows.map(({ answerId, count, models }) => ({
      answerId,
      count,
      models: TextList.parse(JSON.parse(models)),
    })),
  };
}

export interface UnparsedReply {
  answerId: number;
  itemId: number;
  model: string;
  text: string;
  optionOrder: string[] | null;
  /** False for a reply that was cut off, and for the three replies of a vote. */
  isWhole: boolean;
}

type UnparsedRow = Omit<UnparsedReply, 'optionOrder' | 'isWhole'> & { optionOrder: string | null; isWhole: number };

/** With `sameAs`, only those whose text is that answer's. */
export function listUnparsed(
  study: Study,
  { setId, question, raterId }: UnparsedScope,
  sameAs: number | null,
): UnparsedReply[] {
  const select = study.sql<UnparsedRow>(`
    SELECT answer.id AS answerId, item_id AS itemId, rater.name AS model, ${TRIMMED} AS text, option_order AS optionOrder,
      answer.id NOT IN unjudgeable_answer AS isWhole
    FROM ${MODELS_ANSWERS}
    WHERE ${IN_SCOPE} AND (:sameAs IS NULL OR ${TRIMMED} = (SELECT ${TRIMMED} FROM answer WHERE id = :sameAs))
    ORDER BY answer.id`);
  return select.all({ setId, question, raterId, sameAs }).map((row) => ({
    ...row,
    optionOrder: row.optionOrder === null ? null : TextList.parse(JSON.parse(row.optionOrder)),
    isWhole: row.isWhole === 1,
  }));
}
