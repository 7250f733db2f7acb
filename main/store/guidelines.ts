// A set's guidelines are its own instructions and the study's. They have versions from the set's first round on.
import { Wording } from '../../shared/people/language.ts';
import { protocol } from './enrolment.ts';
import type { Study } from './study.ts';

export interface Guidelines {
  setId: number;
  version: number;
  createdAt: string;
  ofSet: string;
  ofStudy: Wording;
}

/** Oldest first. */
export function listGuidelines(study: Study, setId: number): Guidelines[] {
  const select = study.sql<Omit<Guidelines, 'ofStudy'> & { ofStudy: string }>(`
    SELECT set_id AS setId, version, created_at AS createdAt, of_set AS ofSet, of_study AS ofStudy
    FROM guidelines WHERE set_id = ? ORDER BY version`);
  return select.all(setId).map((row) => ({ ...row, ofStudy: Wording.parse(JSON.parse(row.ofStudy)) }));
}

/** Gives a new version to each set whose guidelines have changed, and a first one to these. */
export function recordGuidelines(study: Study, setIds: readonly number[] = []): void {
  const insert = study.sql(`
    INSERT INTO guidelines
    SELECT id, coalesce(version, 0) + 1, :at, content ->> 'instructions', :ofStudy
    FROM item_set LEFT JOIN (SELECT set_id, max(version) AS version, of_set, of_study FROM guidelines GROUP BY set_id) ON set_id = id
    WHERE iif(version IS NULL, id IN (SELECT value FROM json_each(:setIds)),
      (of_set, of_study) <> (content ->> 'instructions', :ofStudy))`);
  const ofStudy = JSON.stringify(protocol.read(study).instructions);
  insert.run({ at: new Date().toISOString(), ofStudy, setIds: JSON.stringify(setIds) });
}

/** The version in force, and the latest that the rater has met, if only by reading the study's instructions on the way in. */
export function guidelinesStanding(study: Study, raterId: number, setId: number) {
  const select = study.sql<{ version: number | null; seen: number | null }>(`
    SELECT max(version) AS version, coalesce(
      (SELECT version FROM guidelines_seen WHERE rater_id = :raterId AND set_id = :setId),
      max(version) FILTER (WHERE created_at <= (SELECT at FROM finished_step WHERE rater_id = :raterId AND step = 'instructions'))
    ) AS seen FROM guidelines WHERE set_id = :setId`);
  return select.get({ raterId, setId })!;
}

export function noteGuidelinesSeen(study: Study, raterId: number, setId: number, version: number): void {
  const upsert = study.sql(`
    INSERT INTO guidelines_seen VALUES (?, ?, ?)
    ON CONFLICT DO UPDATE SET version = excluded.version WHERE excluded.version > version`);
  upsert.run(raterId, setId, version);
}

/** A file does not say what its raters read. Their answers get their round's version, if it has had no other. */
export function stampImportedAnswers(study: Study, importId: number): void {
  const update = study.sql(`
    UPDATE answer SET guidelines = stamp.version FROM (
      SELECT item_id, rater_id, version FROM (SELECT set_id, max(version) AS version, created_at FROM guidelines GROUP BY set_id) AS latest
        JOIN draw ON draw.created_at >= latest.created_at JOIN dealing ON draw_id = draw.id
        JOIN item ON item.id = item_id AND item.set_id = latest.set_id
    ) AS stamp
    WHERE answer.item_id = stamp.item_id AND +answer.rater_id = stamp.rater_id AND source = 'import'
      AND file_id IN (SELECT id FROM import_file WHERE import_id = ?)`);
  update.run(importId);
}

/** How many items people answered under each version in each round. The version is null where it is not on record. */
export function countAnswersByGuidelines(study: Study) {
  const select = study.sql<{ roundId: number; setId: number; version: number | null; answers: number }>(`
    SELECT roundId, setId, version, count(*) AS answers FROM (
      SELECT draw_id AS roundId, set_id AS setId, max(guidelines) AS version
      FROM dealing CROSS JOIN current_answer AS answer ON answer.item_id = dealing.item_id AND +answer.rater_id = dealing.rater_id
        JOIN item ON item.id = dealing.item_id
      WHERE state <> 'skipped' AND dealing.rater_id IN (SELECT id FROM rater WHERE kind = 'human')
      GROUP BY dealing.item_id, dealing.rater_id)
    GROUP BY 1, 2, 3 ORDER BY 1, 2, 3 NULLS LAST`);
  return select.all();
}
