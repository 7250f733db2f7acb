import type { Rater, RaterKind } from '../../shared/nouns/rater.ts';
import { IS_PANEL_ANSWER } from './answers.ts';
import type { Study } from './study.ts';

export interface RaterActivity extends Rater {
  excludedBecause: string | null;
  /** Items answered with a recorded time, and that time in all. */
  timedItems: number;
  activeMs: number;
  lastAnswerAt: string | null;
}

/** People and simulated raters. An item's time is that of its last question, which includes the earlier ones. */
export function listActivity(study: Study): RaterActivity[] {
  const select = study.sql<RaterActivity>(`
    SELECT rater.id, name, kind, excluded_because AS excludedBecause,
      count(item_ms) AS timedItems, coalesce(sum(item_ms), 0) AS activeMs, max(answered_at) AS lastAnswerAt
    FROM live_rater AS rater LEFT JOIN (
      SELECT rater_id, max(active_ms) AS item_ms, max(CASE WHEN source <> 'import' THEN created_at END) AS answered_at
      FROM current_answer AS answer WHERE ${IS_PANEL_ANSWER} GROUP BY rater_id, item_id
    ) ON rater_id = rater.id
    WHERE kind <> 'model' GROUP BY rater.id ORDER BY rater.id`);
  return select.all();
}

/**
 * Each item of the latest round that drew it, with the answers that it wants and the finished ones that it has from raters
 * who are not excluded. A closed round wants no more than it has, and a withdrawn one is left out.
 */
export function listItemProgress(study: Study) {
  const select = study.sql<{ itemId: number; setId: number; planned: number; needed: number | null; have: number }>(`
    SELECT item.id AS itemId, set_id AS setId, planned, iif(isOpen, needed, 0) AS needed, (
      SELECT count(DISTINCT rater_id) FROM current_answer JOIN rater ON rater.id = rater_id
      WHERE item_id = item.id AND state <> 'skipped' AND kind <> 'model' AND excluded_because IS NULL
        AND rater_id NOT IN (SELECT rater_id FROM assignment WHERE item_id = item.id AND (NOT done OR draw_id <> draw.id))
    ) AS have
    FROM (SELECT id, request ->> 'answersPerItem' AS planned, state = 'open' AS isOpen FROM draw WHERE state <> 'withdrawn') AS draw
    JOIN draw_item ON draw_id = draw.id JOIN active_item AS item ON item.id = draw_item.item_id
    WHERE draw.id = (SELECT max(draw_id) FROM draw_item WHERE item_id = item.id)`);
  return select
    .all()
    .map(({ planned, needed, ...item }) => ({ ...item, wanted: needed === null ? planned : item.have + needed }))
    .filter(({ wanted }) => wanted > 0);
}

export function listRemarks(study: Study) {
  const select = study.sql<{
    itemId: number;
    key: string;
    name: string;
    kind: RaterKind;
    note: string;
    flagged: number;
    at: string;
  }>(`
    SELECT item_id AS itemId, key, name, kind, note, flagged, updated_at AS at
    FROM remark JOIN active_item AS item ON item.id = item_id JOIN rater ON rater.id = rater_id
    WHERE flagged OR note <> '' ORDER BY updated_at DESC`);
  return select.all().map((remark) => ({ ...remark, flagged: remark.flagged === 1 }));
}
