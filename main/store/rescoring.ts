import type { Verdict } from '../../shared/nouns/answer.ts';
import { setRetired } from './retirement.ts';
import type { Study } from './study.ts';

/** A verdict of right or wrong, as its judge gave it. */
export interface GivenVerdict {
  id: number;
  answerId: number;
  given: Exclude<Verdict, 'not attempted'>;
  /** Null while that is still the item's gold. */
  givenGold: string | null;
  /** It is its judge's latest, on an answer that counts and has no label to be scored by. */
  isScoring: 0 | 1;
}

export function listGivenVerdicts(study: Study, itemId: number, question: string): GivenVerdict[] {
  const select = study.sql<GivenVerdict>(`
    SELECT verdict.id, answer_id AS answerId, coalesce(given, verdict) AS given, given_gold AS givenGold,
      EXISTS (SELECT 1 FROM current_verdict WHERE id = verdict.id)
        AND EXISTS (SELECT 1 FROM current_answer WHERE id = answer_id) AS isScoring
    FROM answer CROSS JOIN live_verdict AS verdict ON answer_id = answer.id
    WHERE item_id = ? AND question = ? AND coalesce(given, verdict) IN ('correct', 'incorrect')`);
  return select.all(itemId, question);
}

/** With no `givenGold`, the verdict stands as it was given. */
export function saveRescored(study: Study, { id, given, givenGold }: GivenVerdict, verdict: Verdict | null): void {
  const update = study.sql('UPDATE verdict SET verdict = ?, given = ?, given_gold = ? WHERE id = ?');
  update.run(verdict, givenGold === null ? null : given, givenGold, id);
}

/** Retires the items that show this one's reference answer to people, and frees their keys for new ones. Returns how many. */
export function retireItemsShowingReference(study: Study, itemId: number, question: string): number {
  const update = study.sql<{ setId: number; itemId: number }>(`
    UPDATE item SET key = key || ' (retired ' || id || ')' WHERE id NOT IN retired_item AND id IN (
      SELECT shown.item_id FROM answer CROSS JOIN shown_answer AS shown ON answer_id = answer.id
      WHERE answer.item_id = ? AND question = ?)
    RETURNING set_id AS setId, id AS itemId`);
  const items = update.all(itemId, question);
  for (const item of items) setRetired(study, item, true);
  return items.length;
}
