import type { AnswerRow } from '../../shared/nouns/answer.ts';
import type { Rater } from '../../shared/nouns/rater.ts';
import { sumOf } from '../../shared/sums.ts';
import { compareText } from '../../shared/text.ts';
import { IS_PANEL_ANSWER } from './answers.ts';
import { keptUntilChanged } from './kept.ts';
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

export interface AnswerTally {
  raterId: number;
  /** The round that asked for them, if one did. */
  roundId: number | null;
  setId: number;
  question: string;
  kind: Rater['kind'];
  source: AnswerRow['source'];
  toldCredit: number | null;
  /** Skips are not counted. */
  answers: number;
}

/** People's and simulated raters' answers, by where and how they were given. The lowest credit comes first. */
export const tallyPanelAnswers = keptUntilChanged((study) => {
  const select = study.sql<AnswerTally>(`
    SELECT set_id AS setId, question, kind, source, told_credit AS toldCredit, sum(state <> 'skipped') AS answers,
      rater_id AS raterId,
      (SELECT max(draw_id) FROM dealing WHERE dealing.item_id = answer.item_id AND dealing.rater_id = answer.rater_id) AS roundId
    FROM active_answer AS answer CROSS JOIN item ON item.id = item_id CROSS JOIN rater ON rater.id = rater_id
    WHERE ${IS_PANEL_ANSWER} GROUP BY told_credit, set_id, question, kind, source, rater_id, roundId`);
  return select.all();
});

export const peoplesAnswers = (study: Study): AnswerTally[] =>
  tallyPanelAnswers(study).filter(({ kind, answers }) => kind === 'human' && answers > 0);

/** How answers reached the study. */
export function countBySource(tallies: readonly AnswerTally[]): Pick<AnswerTally, 'source' | 'answers'>[] {
  return Array.from(
    Map.groupBy(tallies, ({ source }) => source),
    ([source, own]) => ({
      source,
      answers: sumOf(own, ({ answers }) => answers),
    }),
  ).sort((a, b) => compareText(a.source, b.source));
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
