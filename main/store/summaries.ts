import { ownQuestion, type OwnQuestion, type Question } from '../../shared/nouns/question.ts';
import type { Rater, RaterKind } from '../../shared/nouns/rater.ts';
import type { ItemSet } from '../../shared/nouns/set.ts';
import { StoredQuestions } from '../../shared/nouns/stored-item.ts';
import { sumOf } from '../../shared/sums.ts';
import type { Study } from './study.ts';
import { itemsView, type Listing } from './items.ts';

export function countAnswersByKind(
  study: Study,
): { setId: number; kind: RaterKind; answers: number; raters: number }[] {
  const select = study.sql<{ setId: number; kind: RaterKind; answers: number; raters: number }>(`
    SELECT set_id AS setId, kind, count(*) AS answers, count(DISTINCT rater_id) AS raters
    FROM active_answer JOIN item ON item.id = item_id JOIN rater ON rater.id = rater_id
    WHERE state <> 'skipped' GROUP BY set_id, kind`);
  return select.all();
}

/** How many of a set's items have a gold, options or wording of their own: for any question, and for each. */
export function summariseItems(study: Study, set: ItemSet) {
  const select = study.sql<{ questions: string; items: number; drawn: number }>(`
    SELECT questions, count(*) AS items, count(item_id) AS drawn
    FROM active_item LEFT JOIN (
      SELECT item_id FROM draw_item JOIN draw ON draw.id = draw_id WHERE state <> 'withdrawn' AND request ->> 'pilot' IS NOT 1
    ) ON item_id = id WHERE set_id = ? GROUP BY questions`);
  const groups = select
    .all(set.id)
    .map((row) => ({ ...row, questions: StoredQuestions.parse(JSON.parse(row.questions)) }));
  function countOwn(questions: readonly Question[]) {
    const having = (field: keyof OwnQuestion) =>
      sumOf(groups, (group) => (questions.some(({ id }) => ownQuestion(group, id)[field] !== null) ? group.items : 0));
    return { withGold: having('gold'), withOwnOptions: having('options'), withOwnPrompt: having('prompt') };
  }
  return {
    items: sumOf(groups, ({ items }) => items),
    drawn: sumOf(groups, ({ drawn }) => drawn),
    ...countOwn(set.questions),
    byQuestion: set.questions.map((question) => ({ id: question.id, ...countOwn([question]) })),
  };
}

export function summariseRaters(study: Study) {
  const select = study.sql<Rater & { answers: number; done: number; total: number }>(`
    SELECT id, name, kind,
      (SELECT count(*) FROM current_answer WHERE rater_id = rater.id AND state <> 'skipped') AS answers,
      (SELECT count(*) FROM assignment WHERE rater_id = rater.id AND done) AS done,
      (SELECT count(*) FROM assignment WHERE rater_id = rater.id) AS total
    FROM live_rater AS rater ORDER BY id`);
  return select.all();
}

/** Each label that a set's questions have as an answer or as a gold, apart for items with options of their own. */
export function labelsInUse(study: Study, setId: number, among: 'current' | 'live') {
  const select = study.sql<{ question: string; value: string | null; isAnswer: number; hasOwnOptions: number }>(`
    WITH own AS MATERIALIZED (SELECT * FROM item_question WHERE set_id = :setId)
    SELECT question, value, 1 AS isAnswer, options IS NOT NULL AS hasOwnOptions
    FROM ${among}_answer LEFT JOIN own USING (item_id, question)
    WHERE item_id IN (SELECT id FROM live_item WHERE set_id = :setId)
    UNION SELECT question, gold, 0, options IS NOT NULL FROM own WHERE gold IS NOT NULL ORDER BY isAnswer DESC`);
  return select.all({ setId });
}

export function itemAt(study: Study, setId: number, offset: number): number | undefined {
  return study
    .sql<number>('SELECT id FROM active_item WHERE set_id = ? ORDER BY key LIMIT 1 OFFSET ?')
    .pluck()
    .get(setId, offset);
}

/** Practice games are left out. */
export function summarisePlay(study: Study) {
  const select = study.sql<{ tasks: number; open: number; byPanel: number; byModels: number }>(`
    WITH scored AS (
      SELECT status,
        EXISTS (SELECT 1 FROM seat WHERE episode_id = episode.id AND kind IN ('human', 'simulated')) AS hasPanel,
        EXISTS (SELECT 1 FROM seat WHERE episode_id = episode.id AND kind = 'model') AS hasModel
      FROM live_episode AS episode WHERE NOT practice)
    SELECT (SELECT count(*) FROM live_task WHERE key <> 'practice' AND original_id IS NULL) AS tasks,
      count(*) FILTER (WHERE hasPanel AND status = 'open') AS open,
      count(*) FILTER (WHERE hasPanel AND status = 'finished') AS byPanel,
      count(*) FILTER (WHERE hasModel AND status = 'finished') AS byModels
    FROM scored`);
  return select.get()!;
}

const CONTENTS = {
  hasPeople: "live_rater WHERE kind = 'human'",
  hasLabels: "rater WHERE kind <> 'model' AND EXISTS (SELECT 1 FROM live_answer WHERE rater_id = rater.id)",
  hasModelAnswers: "rater WHERE kind = 'model' AND EXISTS (SELECT 1 FROM live_answer WHERE rater_id = rater.id)",
  hasRounds: 'draw',
  hasJoinLinks: 'join_link',
  hasParticipants: 'participant',
  hasEpisodes: 'live_episode',
  hasVerdicts: 'live_verdict',
  hasAudits: 'audit',
  hasTemplates: 'simulation_template',
  hasExchanges: 'exchange',
};

/** What kinds of thing the study holds. Each question stops at the first row, so a large study answers as quickly. */
export function checkContents(study: Study) {
  const holds = (rows: string) => study.sql(`SELECT 1 FROM ${rows} LIMIT 1`).get() !== undefined;
  const answers = Object.entries(CONTENTS).map(([name, rows]) => [name, holds(rows)]);
  return Object.fromEntries(answers) as Record<keyof typeof CONTENTS, boolean>;
}

export function countItems(study: Study, setId: number, listing: Listing = {}): number {
  return (
    study
      .sql<number>(`SELECT count(*) FROM ${itemsView(listing)} WHERE set_id = ?`)
      .pluck()
      .get(setId) ?? 0
  );
}

export const hasGold = (study: Study): boolean =>
  study.sql('SELECT 1 FROM item_question WHERE gold IS NOT NULL LIMIT 1').get() !== undefined;
