import type { ReadReply } from '../../shared/models/read-reply.ts';
import type { Study } from './study.ts';

export function insertReplyRule(study: Study, description: string): number {
  const insert = study.sql('INSERT INTO reply_rule (created_at, description) VALUES (?, ?)');
  return Number(insert.run(new Date().toISOString(), description).lastInsertRowid);
}

/**
 * Adds a row to the log that reads an answer's reply anew or, with no rule, as it first stood. The row belongs to the
 * reply's file, and so goes if that import is undone. False if the answer has changed since it was looked at.
 */
export function rereadAnswer(
  study: Study,
  answerId: number,
  { state, value }: ReadReply,
  ruleId: number | null,
): boolean {
  const findOriginal = study.sql<number>('SELECT original_id FROM reread_answer WHERE answer_id = ?').pluck();
  const originalId = findOriginal.get(answerId) ?? answerId;
  const insert = study.sql(`
    INSERT INTO answer (item_id, rater_id, question, sample, sequence, device, file_id, file_row, state, value, position,
      active_ms, told_credit, abstain_offered, option_order, source, created_at, raw)
    SELECT item_id, rater_id, question, sample, sequence + 1, device, file_id, file_row, :state, :value, position,
      active_ms, told_credit, abstain_offered, option_order,
      iif(:ruleId IS NULL, (SELECT source FROM answer WHERE id = :originalId), 'settled'), created_at, raw
    FROM current_answer WHERE id = :answerId`);
  const { changes, lastInsertRowid } = insert.run({ answerId, originalId, state, value, ruleId });
  if (changes === 0) return false;
  study.sql('INSERT INTO reread_answer VALUES (?, ?, ?)').run(lastInsertRowid, originalId, ruleId);
  const keepMark = study.sql('INSERT INTO unjudgeable_answer SELECT ? FROM unjudgeable_answer WHERE answer_id = ?');
  keepMark.run(lastInsertRowid, answerId);
  return true;
}

const SETTLED = 'reread_answer CROSS JOIN current_answer AS answer ON answer.id = answer_id';

export function answersSettledBy(study: Study, ruleId: number): number[] {
  return study.sql<number>(`SELECT answer_id FROM ${SETTLED} WHERE rule_id = ?`).pluck().all(ruleId);
}

interface ReplyRuleInForce {
  id: number;
  description: string;
  setName: string;
  replies: number;
}

/** The rules that some current answer rests on, in the order made. */
export function listReplyRules(study: Study): ReplyRuleInForce[] {
  const select = study.sql<ReplyRuleInForce>(`
    SELECT reply_rule.id, description, item_set.name AS setName, count(*) AS replies
    FROM ${SETTLED} JOIN reply_rule ON reply_rule.id = rule_id
      JOIN active_item AS item ON item.id = item_id JOIN item_set ON item_set.id = set_id
    GROUP BY reply_rule.id`);
  return select.all();
}
