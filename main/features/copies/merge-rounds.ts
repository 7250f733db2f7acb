// A copy's answers are weighted, and counted or not, by the rounds that asked for them. So those come too.
import type { DrawStep } from '../../../shared/rounds/request.ts';
import { plural } from '../../../shared/text.ts';
import * as rows from '../../store/copied-rounds.ts';
import { noteMerged } from '../../store/copies.ts';
import { recordGuidelines } from '../../store/guidelines.ts';
import { participantIds } from '../../store/participants.ts';
import { listRounds, type Round } from '../../store/rounds.ts';
import { itemsBeyond } from '../../store/samples.ts';
import type { Study } from '../../store/study.ts';
import { redealAroundRetired } from '../items/retire.ts';
import { plannedIn } from '../packets/packet-here.ts';
import type { MatchedCopy, MatchedSet } from './matched-copy.ts';

/** Returns the step as this study will hold it, once the import's items have their ids. */
function copiedStep({ plan, copy, items }: MatchedCopy, sets: readonly MatchedSet[], step: DrawStep) {
  const theirRounds = listRounds(copy);
  const beyond = itemsBeyond(copy, step);
  const couldDraw = new Set(
    Array.from(items).flatMap(([id, item]) => (item.isSame && !beyond.has(id) ? item.ours : [])),
  );
  const lacked = sets
    .flatMap(({ ours }) => [...plan.draft.itemsOf(ours).values()])
    .filter((item) => !couldDraw.has(item));
  return (study: Study) => {
    // The copy drew without knowing of a round that only this study has, so all that round's items could be drawn again.
    const reused = listRounds(study).flatMap(({ id, createdAt }) => {
      const theirs = theirRounds.find((round) => round.createdAt === createdAt);
      const share = theirs ? step.reused[theirs.id] : 1;
      return share === undefined ? [] : [[id, share] as const];
    });
    const copied = { at: new Date().toISOString(), lacked: lacked.map(({ id }) => id) };
    return { at: step.at, reused: Object.fromEntries(reused), copied };
  };
}

/** What the copy has dealt in a round, and this study has not. */
function newDealings({ plan, copy, items, raters }: MatchedCopy, theirs: Round, ours: Round | undefined) {
  const { study } = plan.draft;
  const participants = participantIds(copy);
  return rows.dealtRowsOf(copy, theirs.id).flatMap((row) => {
    const [item, rater] = [items.get(row.itemId), raters.get(row.raterId)];
    if (!item?.isSame || !rater) return [];
    const dealtIn = rows.roundDealtIn(study, item.ours.id, rater.ours.id);
    if (dealtIn !== undefined) {
      if (dealtIn !== ours?.id && row.state === 'done')
        plan.warn('a rater was given the same item in a round of each copy. It belongs to this study’s round');
      return [];
    }
    // A join link leads to one copy alone.
    const cannotBeDone = (ours ?? theirs).state !== 'open' || participants.has(row.raterId);
    return [{ ...row, state: cannotBeDone && row.state !== 'done' ? ('withdrawn' as const) : row.state, item, rater }];
  });
}

function planRound(matched: MatchedCopy, theirs: Round, ours: Round | undefined): void {
  const { plan, copy, items, raters } = matched;
  const sizes = theirs.request.sets.flatMap(({ setId, size }) => {
    const set = matched.sets.get(setId);
    return set ? [{ set, size }] : [];
  });
  const sets = sizes.map(({ set }) => set);
  if (!ours && (sets.length === 0 || sets.some((set) => set.ours.content.origin !== null))) return;
  const held = new Set(ours ? rows.drawnRowsOf(plan.draft.study, ours.id).map(({ itemId }) => itemId) : []);
  const drawn = rows.drawnRowsOf(copy, theirs.id).flatMap((row) => {
    const item = items.get(row.itemId);
    return item?.isSame && !held.has(item.ours.id) ? [{ row, item: item.ours }] : [];
  });
  const dealt = newDealings(matched, theirs, ours);
  if (ours && ours.state !== theirs.state)
    plan.warn(`round ${ours.id} is ${ours.state} here and ${theirs.state} in the copy. It stays ${ours.state}`);
  if (drawn.length + dealt.length === 0) return;

  if (!ours && !plannedIn(plan.draft).rounds.has(theirs.createdAt)) {
    plan.tally.added.rounds++;
    plan.warn(`the copy’s round ${theirs.id}, of ${plural(drawn.length, 'item')}, joins this study’s rounds`);
    plannedIn(plan.draft).rounds.add(theirs.createdAt);
    plan.queue(null, (study) =>
      recordGuidelines(
        study,
        sets.map((set) => set.ours.id),
      ),
    );
  }
  for (const { rater } of dealt) rater.keep();
  const steps = theirs.steps.map((step) => copiedStep(matched, sets, step));

  plan.onPublish((study, fileId) => {
    let roundId = rows.roundBegunAt(study, theirs.createdAt);
    if (roundId === undefined) {
      const request = {
        ...theirs.request,
        sets: sizes.map(({ set, size }) => ({ setId: set.ours.id, size })),
        raterIds: theirs.request.raterIds.flatMap((id) => raters.get(id)?.ours.id || []),
      };
      roundId = rows.insertCopiedRound(study, theirs.createdAt, request, theirs.state);
      noteMerged(study, fileId, { kind: 'round', roundId });
    }
    const places = steps.map((step) => rows.placeOfStep(study, roundId, step(study)));
    for (const { row, item } of drawn) {
      rows.insertDrawnRow(study, { ...row, roundId, itemId: item.id, step: places[row.step]! });
      noteMerged(study, fileId, { kind: 'drawn', roundId, itemId: item.id });
    }
    for (const { item, rater, ...row } of dealt) {
      const ids = { roundId, itemId: item.ours.id, raterId: rater.ours.id };
      if (rows.roundDealtIn(study, ids.itemId, ids.raterId) !== undefined) continue;
      rows.insertDealtRow(study, { ...row, ...ids });
      noteMerged(study, fileId, { kind: 'dealt', ...ids });
    }
    redealAroundRetired(study);
  });
}

export function planRounds(matched: MatchedCopy): void {
  const ours = new Map(listRounds(matched.plan.draft.study).map((round) => [round.createdAt, round]));
  for (const theirs of listRounds(matched.copy)) planRound(matched, theirs, ours.get(theirs.createdAt));
}
