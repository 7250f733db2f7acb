// A round is a row of `draw`, with its items in `draw_item` and the raters dealt to them in `assignment`.
import { UserError } from '../../shared/errors.ts';
import { DrawStep, type RoundKind, RoundRequest, type RoundState } from '../../shared/rounds/request.ts';
import { outermostFirst, OUTER_FACETS, WHOLE_SET } from '../../shared/rounds/select.ts';
import { firstVotesOf } from '../../shared/analysis/stop-early.ts';
import { recordGuidelines } from './guidelines.ts';
import { countUnclaimed } from './participants.ts';
import type { Study } from './study.ts';

export interface DrawnItem {
  itemId: number;
  stratum: string;
  /** As its own round recorded it. Figures are weighted by `sampleOfSet`. */
  probability: number;
}

/** Adds items to a round, as its next step. `reused` is that step's. */
export function addItemsToRound(
  study: Study,
  roundId: number,
  items: readonly DrawnItem[],
  reused: DrawStep['reused'],
): void {
  const { stopEarly, answersPerItem } = requestOfRound(study, roundId);
  const addStep = study.sql<number>(`
    UPDATE draw SET steps = json_insert(steps, '$[#]',
      json_object('at', :at, 'latestRound', (SELECT max(id) FROM draw), 'reused', json(:reused)))
    WHERE id = :roundId RETURNING json_array_length(steps) - 1`);
  const step = addStep.pluck().get({ roundId, at: new Date().toISOString(), reused: JSON.stringify(reused) });
  const first = stopEarly ? firstVotesOf(answersPerItem) : 0;
  const insertItem = study.sql(`
    INSERT INTO draw_item (item_id, draw_id, stratum, probability, step, needed, first_unheld)
    VALUES (:itemId, :roundId, :stratum, :probability, :step, nullif(:first, 0), :first)`);
  for (const item of items) insertItem.run({ ...item, roundId, step, first });
}

export function insertRound(
  study: Study,
  request: RoundRequest,
  items: readonly DrawnItem[],
  reused: DrawStep['reused'] = {},
): number {
  recordGuidelines(
    study,
    request.sets.map(({ setId }) => setId),
  );
  const insert = study.sql('INSERT INTO draw (created_at, request) VALUES (?, ?)');
  const roundId = Number(insert.run(new Date().toISOString(), JSON.stringify(request)).lastInsertRowid);
  addItemsToRound(study, roundId, items, reused);
  return roundId;
}

/** More answers an item also bring more first votes, where the round stops early. */
export function updateRequest(study: Study, roundId: number, request: RoundRequest): void {
  const more = firstVotesOf(request.answersPerItem) - firstVotesOf(requestOfRound(study, roundId).answersPerItem);
  study.sql('UPDATE draw SET request = ? WHERE id = ?').run(JSON.stringify(request), roundId);
  study
    .sql('UPDATE draw_item SET first_unheld = first_unheld + ? WHERE draw_id = ? AND needed IS NOT NULL')
    .run(more, roundId);
}

export function setRoundState(study: Study, roundId: number, state: RoundState): void {
  study.sql('UPDATE draw SET state = ? WHERE id = ?').run(state, roundId);
}

export function requestOfRound(study: Study, roundId: number): RoundRequest {
  const stored = study.sql<string>('SELECT request FROM draw WHERE id = ?').pluck().get(roundId)!;
  return RoundRequest.parse(JSON.parse(stored));
}

export function seedOfRound(study: Study, roundId: number): number {
  return study.sql<number>("SELECT request ->> 'seed' FROM draw WHERE id = ?").pluck().get(roundId) ?? 0;
}

/** The round in which the item was this rater's or, failing that, the latest that drew it. */
export function roundOfItem(study: Study, itemId: number, raterId: number): number | undefined {
  const select = study.sql<number | null>(`
    SELECT coalesce((SELECT draw_id FROM dealing WHERE item_id = :itemId AND rater_id = :raterId), max(draw_id))
    FROM draw_item WHERE item_id = :itemId`);
  return select.pluck().get({ itemId, raterId }) ?? undefined;
}

export interface Dealing {
  roundId: number;
  /** Null unless the round stops early. */
  isFirst: 0 | 1 | null;
}

/** By item and then by rater: the round that their answers belong to. */
export function listDealings(study: Study): Map<number, Map<number, Dealing>> {
  const select = study.sql<Dealing & { itemId: number; raterId: number }>(`
    SELECT item_id AS itemId, rater_id AS raterId, draw_id AS roundId, is_first AS isFirst
    FROM dealing LEFT JOIN turn USING (item_id, rater_id, draw_id)`);
  const byItem = Map.groupBy(select.all(), ({ itemId }) => itemId);
  return new Map(Array.from(byItem, ([itemId, own]) => [itemId, new Map(own.map((each) => [each.raterId, each]))]));
}

export interface ItemInRound extends DrawnItem {
  roundId: number;
  /** A place in the round's `steps`. */
  step: number;
  /** If the round stops early, the fewest further votes that the item will take. 0 is settled. */
  needed: number | null;
}

/** An item of a pilot or of a withdrawn round may be in a later one too. */
export function listDrawnItems(study: Study): ItemInRound[] {
  const select = study.sql<ItemInRound>(
    'SELECT item_id AS itemId, draw_id AS roundId, stratum, probability, step, needed FROM draw_item',
  );
  return select.all();
}

/**
 * What a round took equal shares of, or null if it was simple random. Its strata say, because release 0.1.0 balanced cluster
 * and gold unasked, and because a set may have gained either since.
 */
function balancedBy(study: Study, roundId: number, { balanceBy }: RoundRequest): string[] | null {
  const strata = study.sql<string>('SELECT DISTINCT stratum FROM draw_item WHERE draw_id = ?').pluck().all(roundId);
  if (strata.every((stratum) => stratum === WHOLE_SET)) return null;
  return outermostFirst([...OUTER_FACETS, ...balanceBy]).filter((facet) =>
    strata.some((stratum) => `; ${stratum}`.includes(`; ${facet}=`)),
  );
}

export function listRounds(study: Study) {
  const select = study.sql<{
    id: number;
    createdAt: string;
    request: string;
    state: RoundState;
    steps: string;
    isAudit: number;
    done: number;
    total: number;
  }>(`
    SELECT id, created_at AS createdAt, request, state, steps, EXISTS (SELECT 1 FROM audit WHERE audit.draw_id = draw.id) AS isAudit,
      coalesce(sum(done), 0) AS done, count(draw_id) AS total
    FROM draw LEFT JOIN assignment ON draw_id = id GROUP BY id ORDER BY id`);
  return select.all().map((round) => {
    const request = RoundRequest.parse(JSON.parse(round.request));
    const total = round.total + countUnclaimed(study, round.id);
    const kind: RoundKind = round.state === 'withdrawn' ? 'withdrawn' : request.pilot ? 'pilot' : 'main';
    const steps = DrawStep.array().parse(JSON.parse(round.steps));
    return {
      ...round,
      total,
      request,
      kind,
      steps,
      isAudit: round.isAudit === 1,
      balancedBy: balancedBy(study, round.id, request),
    };
  });
}
export type Round = ReturnType<typeof listRounds>[number];

export function getRound(study: Study, roundId: number): Round {
  const round = listRounds(study).find(({ id }) => id === roundId);
  if (!round) throw new UserError('not-found', `This study has no round ${roundId}.`);
  return round;
}

export const hasPilot = (study: Study): boolean =>
  study.sql("SELECT 1 FROM draw WHERE request ->> 'pilot' AND state <> 'withdrawn'").get() !== undefined;

export function sizeOfRound(study: Study, roundId: number): { items: number; raters: number } {
  const select = study.sql<{ items: number; raters: number }>(`
    SELECT (SELECT count(*) FROM draw_item WHERE draw_id = :roundId) AS items,
      (SELECT count(*) FROM (SELECT rater_id FROM assignment WHERE draw_id = :roundId
        UNION SELECT rater_id FROM waiting_turn WHERE draw_id = :roundId
        UNION SELECT rater_id FROM withdrawn_assignment WHERE draw_id = :roundId AND with_round)) AS raters`);
  return select.get({ roundId })!;
}

/**
 * The items that a rater has been given, has a turn on or has answered, by whatever way, and those that show their own play.
 * An item that shows a written answer is not for its writer. It also gives away the item that was answered, so nobody gets that after it.
 */
export function itemsMetBy(study: Study, raterId: number): { id: number; family: string | null }[] {
  const select = study.sql<{ id: number; family: string | null }>(`
    SELECT id, family FROM item WHERE id IN (
      SELECT item_id FROM assignment WHERE rater_id = :raterId UNION SELECT item_id FROM live_answer WHERE rater_id = :raterId
      UNION SELECT item_id FROM seen_item WHERE rater_id = :raterId UNION SELECT item_id FROM waiting_turn WHERE rater_id = :raterId
      UNION SELECT item_id FROM paused_assignment WHERE rater_id = :raterId
      UNION SELECT item_id FROM episode_item JOIN seat USING (episode_id) WHERE rater_id = :raterId
      UNION SELECT shown.item_id FROM shown_answer AS shown CROSS JOIN answer ON answer.id = answer_id
        WHERE rater_id = :raterId OR answer.item_id IN (SELECT item_id FROM assignment WHERE rater_id = :raterId AND NOT done)
          OR answer.item_id IN (SELECT item_id FROM waiting_turn WHERE rater_id = :raterId)
          OR answer.item_id IN (
            SELECT item_id FROM seen_item WHERE rater_id = :raterId EXCEPT SELECT item_id FROM assignment WHERE rater_id = :raterId)
      UNION SELECT answer.item_id FROM shown_answer AS shown CROSS JOIN answer ON answer.id = answer_id
        WHERE shown.item_id IN (SELECT item_id FROM assignment WHERE rater_id = :raterId)
    )`);
  return select.all({ raterId });
}

/** Only the latest can be, while it is open and until someone has joined it, or a rater has left an answer or a remark on its work, or has it in a packet. */
export function canUndoRound(study: Study, roundId: number): boolean {
  const select = study.sql(`
    SELECT 1 FROM assignment WHERE draw_id = ? AND (
      EXISTS (SELECT 1 FROM answer WHERE answer.item_id = assignment.item_id AND +answer.rater_id = assignment.rater_id)
      OR EXISTS (SELECT 1 FROM seen_item WHERE seen_item.rater_id = assignment.rater_id AND seen_item.item_id = assignment.item_id)
      OR EXISTS (SELECT 1 FROM remark WHERE remark.item_id = assignment.item_id AND remark.rater_id = assignment.rater_id))`);
  const isJoined = study.sql('SELECT 1 FROM participant WHERE draw_id = ?').get(roundId) !== undefined;
  // An audit's items go with its round, so a model's answers to them would be lost.
  const onSample = study.sql(`
    SELECT 1 FROM audit JOIN item USING (set_id) JOIN answer ON answer.item_id = item.id WHERE audit.draw_id = ?`);
  const isUntouched = !isJoined && select.get(roundId) === undefined && onSample.get(roundId) === undefined;
  const latest = study
    .sql("SELECT id FROM draw WHERE id = (SELECT max(id) FROM draw) AND state = 'open'")
    .pluck()
    .get();
  return roundId === latest && isUntouched;
}

/** Removes a round with its assignments. That may leave gaps in raters’ work. */
export function deleteRound(study: Study, roundId: number): void {
  study.sql('DELETE FROM draw WHERE id = ?').run(roundId);
}
