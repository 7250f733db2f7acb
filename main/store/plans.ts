import { LockedPlan } from '../../shared/plan/locked-plan.ts';
import { setting } from './settings.ts';
import type { Study } from './study.ts';

/** Every plan that was ever locked, oldest first. The last is in force. */
export const lockedPlans = setting('locked-plans', LockedPlan.array().default([]));

export interface PersonOnItem {
  itemId: number;
  raterId: number;
  /** When they first answered it. */
  at: string;
  isSkip: 0 | 1;
}

/** A row for each person and item of the set that they have answered or skipped, retired or not. */
export function peopleOnItems(study: Study, setId: number): PersonOnItem[] {
  const select = study.sql<PersonOnItem>(`
    SELECT item_id AS itemId, rater_id AS raterId, min(created_at) AS at, min(state = 'skipped') AS isSkip
    FROM current_answer
    WHERE item_id IN (SELECT id FROM item WHERE set_id = ?) AND +rater_id IN (SELECT id FROM rater WHERE kind = 'human')
    GROUP BY item_id, rater_id`);
  return select.all(setId);
}

export function modelsOnSet(study: Study, setId: number): string[] {
  const select = study.sql<string>(`
    SELECT name FROM live_rater WHERE kind = 'model' AND id IN (
      SELECT rater_id FROM live_answer WHERE item_id IN (SELECT id FROM active_item WHERE set_id = ?))`);
  return select.pluck().all(setId);
}
