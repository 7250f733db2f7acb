import { randomBytes } from 'node:crypto';
import { JoinTerms } from '../../shared/people/join-link.ts';
import type { Study } from './study.ts';

export interface JoinLink {
  roundId: number;
  key: string;
  terms: JoinTerms;
  isRoundOpen: boolean;
}

export function listJoinLinks(study: Study): JoinLink[] {
  const select = study.sql<{ roundId: number; key: string; terms: string; state: string }>(
    'SELECT draw_id AS roundId, key, terms, state FROM join_link JOIN draw ON draw.id = draw_id ORDER BY draw_id',
  );
  return select.all().map(({ terms, state, ...row }) => ({
    ...row,
    terms: JoinTerms.parse(JSON.parse(terms)),
    isRoundOpen: state === 'open',
  }));
}

export const joinLinkOf = (study: Study, roundId: number): JoinLink | undefined =>
  listJoinLinks(study).find((link) => link.roundId === roundId);

/** Makes the round's link, or changes its terms and keeps its address. */
export function saveJoinLink(study: Study, roundId: number, terms: JoinTerms): void {
  const upsert = study.sql(
    'INSERT INTO join_link VALUES (?, ?, ?) ON CONFLICT (draw_id) DO UPDATE SET terms = excluded.terms',
  );
  upsert.run(roundId, randomBytes(18).toString('base64url'), JSON.stringify(terms));
}

/** One person in one round that they joined. */
export interface Participant {
  raterId: number;
  roundId: number;
  participantId: string | null;
  /** Someone who has `left` or `declined` has given back what they had not done. */
  state: 'working' | 'finished' | 'left' | 'declined';
  joinedAt: string;
  activeAt: string;
  finishedAt: string | null;
}

export type ParticipantKey = Pick<Participant, 'raterId' | 'roundId'>;

/** How a newcomer is known again: by one or the other. */
export interface Visitor {
  participantId: string | null;
  browser: string | null;
}

const COLUMNS = `rater_id AS raterId, draw_id AS roundId, participant_id AS participantId, state,
  joined_at AS joinedAt, active_at AS activeAt, finished_at AS finishedAt`;

const THEIRS = 'rater_id = :raterId AND draw_id = :roundId';

export const listParticipants = (study: Study): Participant[] =>
  study.sql<Participant>(`SELECT ${COLUMNS} FROM participant ORDER BY draw_id, rowid`).all();

/** The raters who came by a join link. They take work from its pool alone. */
export const participantIds = (study: Study): Set<number> =>
  new Set(study.sql<number>('SELECT rater_id FROM participant').pluck().all());

/** The rater in the round that they last entered. */
export const currentParticipant = (study: Study, raterId: number): Participant | undefined =>
  study.sql<Participant>(`SELECT ${COLUMNS} FROM participant WHERE rater_id = ? AND is_current`).get(raterId);

export function findVisitor(study: Study, visitor: Visitor): Participant | undefined {
  const select = study.sql<Participant>(
    `SELECT ${COLUMNS} FROM participant WHERE (participant_id = :participantId OR browser = :browser) AND is_current`,
  );
  return select.get(visitor);
}

/** Makes this the round that they are in. They hold no place until they are given a share. */
export function enterRound(study: Study, key: ParticipantKey, visitor: Visitor): Participant {
  const insert = study.sql(`
    INSERT INTO participant VALUES (:raterId, :roundId, :participantId, :browser, 'left', 1, :now, :now, NULL)
    ON CONFLICT DO UPDATE SET active_at = :now`);
  insert.run({ ...key, ...visitor, now: new Date().toISOString() });
  study.sql('UPDATE participant SET is_current = (draw_id = :roundId) WHERE rater_id = :raterId').run(key);
  return currentParticipant(study, key.raterId)!;
}

export function noteActive(study: Study, key: ParticipantKey): void {
  study.sql(`UPDATE participant SET active_at = :now WHERE ${THEIRS}`).run({ ...key, now: new Date().toISOString() });
}

/** Someone who has finished stays so. */
export function setParticipantState(study: Study, key: ParticipantKey, state: Participant['state']): void {
  const update = study.sql(`
    UPDATE participant SET state = :state, finished_at = iif(:state = 'finished', :now, NULL)
    WHERE ${THEIRS} AND state <> 'finished'`);
  update.run({ ...key, state, now: new Date().toISOString() });
}

/** Those who hold a place or an item that they have not done. Someone who has finished may undo their last answer. */
export function listHolders(study: Study): (Participant & { excluded: number })[] {
  const select = study.sql<Participant & { excluded: number }>(`
    SELECT ${COLUMNS}, excluded_because IS NOT NULL AS excluded FROM participant JOIN rater ON rater.id = rater_id
    WHERE state = 'working' OR EXISTS (
      SELECT 1 FROM assignment INDEXED BY assignment_by_state
      WHERE assignment.rater_id = participant.rater_id AND done = 0 AND assignment.draw_id = participant.draw_id)`);
  return select.all();
}

export function countPlacesTaken(study: Study, roundId: number): number {
  const select = study.sql<number>(`
    SELECT count(*) FROM participant JOIN rater ON rater.id = rater_id
    WHERE draw_id = ? AND state IN ('working', 'finished') AND excluded_because IS NULL`);
  return select.pluck().get(roundId)!;
}

/** Items that were on their screen when they were taken back, and that can still be answered. */
export function itemsLeftOnScreen(study: Study, key: ParticipantKey): number[] {
  const select = study.sql<number>(`
    SELECT item_id FROM seen_item CROSS JOIN withdrawn_assignment USING (rater_id, item_id)
    WHERE ${THEIRS} AND item_id NOT IN retired_item AND item_id NOT IN (SELECT item_id FROM assignment WHERE rater_id = :raterId)`);
  return select.pluck().all(key);
}

/** Whether anything that was taken back from them is still not theirs again. */
export function hasLostItems(study: Study, key: ParticipantKey): boolean {
  const select = study.sql(`
    SELECT 1 FROM withdrawn_assignment
    WHERE ${THEIRS} AND item_id NOT IN (SELECT item_id FROM assignment WHERE rater_id = :raterId)`);
  return select.get(key) !== undefined;
}

/** The participants who have this item still to do. */
export function participantsAwaiting(study: Study, roundId: number, itemId: number): number[] {
  const select = study.sql<number>(
    'SELECT rater_id FROM assignment JOIN participant USING (rater_id, draw_id) WHERE item_id = ? AND draw_id = ? AND NOT done',
  );
  return select.pluck().all(itemId, roundId);
}

/** The answers of an open round that its link has yet to give to anyone. Unlike the pool, this reads no answers. */
export function countUnclaimed(study: Study, roundId: number): number {
  const select = study.sql<number | null>(`
    SELECT sum(max(0, coalesce(needed, request ->> 'answersPerItem') - (
      SELECT count(*) FROM assignment
      WHERE item_id = draw_item.item_id AND assignment.draw_id = draw.id AND (needed IS NULL OR NOT done))))
    FROM join_link JOIN draw ON draw.id = join_link.draw_id CROSS JOIN draw_item ON draw_item.draw_id = draw.id
    WHERE draw.id = ? AND state = 'open' AND terms ->> 'isOpen' AND item_id NOT IN retired_item`);
  return select.pluck().get(roundId) ?? 0;
}
