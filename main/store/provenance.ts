import type { AnswerRow } from '../../shared/nouns/answer.ts';
import type { Rater } from '../../shared/nouns/rater.ts';
import type { Study } from './study.ts';

/** Everyone who has given an answer or begun a game. */
export function listContributors(study: Study): Rater[] {
  const select = study.sql<Rater>(`
    SELECT id, name, kind FROM live_rater AS rater
    WHERE EXISTS (SELECT 1 FROM active_answer WHERE rater_id = rater.id) OR EXISTS (
      SELECT 1 FROM seat JOIN live_episode AS episode ON episode.id = episode_id
      WHERE rater_id = rater.id AND (begun_at IS NOT NULL OR episode.key IS NOT NULL))
    ORDER BY id`);
  return select.all();
}

/** How people's answers reached the study. */
export function countPeoplesAnswers(study: Study): { source: AnswerRow['source']; answers: number }[] {
  const select = study.sql<{ source: AnswerRow['source']; answers: number }>(`
    SELECT source, count(*) AS answers FROM active_answer
    WHERE rater_id IN (SELECT id FROM rater WHERE kind = 'human') AND state <> 'skipped' GROUP BY source`);
  return select.all();
}

export function countVerdictsByJudge(study: Study): { name: string; verdicts: number }[] {
  const select = study.sql<{ name: string; verdicts: number }>(`
    SELECT name, count(*) AS verdicts FROM current_verdict JOIN rater ON rater.id = judge_id GROUP BY judge_id`);
  return select.all();
}

/** The seats of episodes that were played elsewhere and imported. */
export function listImportedPlayers(study: Study): string[] {
  const select = study.sql<string>(`
    SELECT DISTINCT seat.name FROM seat JOIN live_episode AS episode ON episode.id = episode_id
    WHERE kind = 'model' AND episode.key IS NOT NULL ORDER BY seat.name`);
  return select.pluck().all();
}
