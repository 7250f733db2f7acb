import type { Rater } from '../../shared/nouns/rater.ts';
import type { Study } from './study.ts';

/** The alias under which a name that was merged away still finds its person. */
export const nameAlias = (name: string): string => `name:${name}`;

export function listAliases(study: Study): Map<string, number> {
  const select = study.sql<[string, number]>('SELECT alias, rater_id FROM rater_alias').raw();
  return new Map(select.all());
}

export function insertAlias(study: Study, alias: string, raterId: number): void {
  study.sql('INSERT OR REPLACE INTO rater_alias (alias, rater_id) VALUES (?, ?)').run(alias, raterId);
}

export function listRatersWithSource(study: Study): (Rater & { fileName: string | null })[] {
  const select = study.sql<Rater & { fileName: string | null }>(`
    SELECT rater.id, rater.name, kind, file.name AS fileName
    FROM live_rater AS rater LEFT JOIN import_file AS file ON file.id = file_id ORDER BY rater.id`);
  return select.all();
}

const SAME_KEY = `theirs.item_id = ours.item_id AND theirs.question = ours.question AND theirs.sample = ours.sample`;

/** How many questions both raters have an answer to. */
export function countSharedAnswers(study: Study, keptId: number, mergedId: number): number {
  const select = study.sql<number>(`
    SELECT count(*) FROM current_answer AS theirs CROSS JOIN current_answer AS ours ON ${SAME_KEY}
    WHERE theirs.rater_id = ? AND ours.rater_id = ?`);
  return select.pluck().get(mergedId, keptId) ?? 0;
}

/** Gives one rater's answers, verdicts and aliases to another. Where both answered, the later answer counts. */
export function moveWork(study: Study, keptId: number, mergedId: number): void {
  const ids = { kept: keptId, merged: mergedId };
  // The rows that lose are put below the winner's lowest, so that no rater's own sequence numbers move ahead.
  const clashes = study.sql<{ item: number; question: string; sample: number; loser: number; shift: number }>(`
    WITH span AS (
      SELECT item_id, question, sample, rater_id, min(sequence) AS low, max(sequence) AS high, max(created_at) AS at
      FROM answer WHERE rater_id IN (:kept, :merged) GROUP BY 1, 2, 3, 4)
    SELECT ours.item_id AS item, ours.question, ours.sample,
      iif(theirs.at > ours.at, :kept, :merged) AS loser,
      iif(theirs.at > ours.at, theirs.low - ours.high, ours.low - theirs.high) - 1 AS shift
    FROM span AS ours JOIN span AS theirs ON ${SAME_KEY} WHERE ours.rater_id = :kept AND theirs.rater_id = :merged`);
  const rows = study.sql<number>(`
    SELECT id FROM answer WHERE item_id = :item AND question = :question AND rater_id = :loser AND sample = :sample
    ORDER BY sequence`);
  for (const { shift, ...key } of clashes.all(ids).filter((clash) => clash.shift < 0)) {
    for (const id of rows.pluck().all(key))
      study.sql('UPDATE answer SET sequence = sequence + ? WHERE id = ?').run(shift, id);
  }
  study.sql('UPDATE answer SET rater_id = :kept WHERE rater_id = :merged').run(ids);
  study.sql('UPDATE verdict SET judge_id = :kept WHERE judge_id = :merged').run(ids);
  study.sql('UPDATE rater_alias SET rater_id = :kept WHERE rater_id = :merged').run(ids);
}
