import { drawsFrom } from '../../../shared/rounds/request.ts';
import { andList, compareText, plural } from '../../../shared/text.ts';
import { listAudits } from '../../store/audits.ts';
import { listGameRounds } from '../../store/game-rounds.ts';
import { canUndoRound, listRounds, sizeOfRound } from '../../store/rounds.ts';
import { listSets } from '../../store/sets.ts';
import type { Study } from '../../store/study.ts';
import { listSavings } from '../../store/turns.ts';
import { GAMES } from '../games.ts';
import { isOrdinary } from './change-round.ts';

export function labelRounds(study: Study) {
  const [audits, sets] = [listAudits(study), listSets(study, { withRetired: true })];
  const savings = listSavings(study);
  return listRounds(study).map((round) => {
    const { id, createdAt, request, state, done, total } = round;
    const { settled = 0, saved = 0 } = savings.find(({ roundId }) => roundId === id) ?? {};
    const { items, raters } = sizeOfRound(study, id);
    const audit = audits.find(({ sample }) => sample?.roundId === id);
    const names = sets.filter((set) => drawsFrom(request, set.id));
    const terms = [
      `${plural(request.answersPerItem, 'answer')} each`,
      request.stopEarly && 'stopping early',
      request.balanceBy.length > 0 && `balanced by ${andList(request.balanceBy)}`,
      request.share !== undefined && 'by join link',
      request.relaxFamilies && 'families may repeat',
      `random seed ${request.seed}`,
    ];
    return {
      kind: 'labels' as const,
      id,
      request,
      state,
      countsAs: round.kind,
      isOrdinary: isOrdinary(study, round),
      sets: names.map(({ id: setId, name }) => ({ setId, name })),
      saving: request.stopEarly ? { settled, saved, planned: settled * request.answersPerItem } : null,
      auditId: audit?.id ?? null,
      work: `Label ${plural(items, audit ? 'case' : 'item')}: ${names.map(({ name }) => name).join(', ')}`,
      terms: terms.filter(Boolean).join(', '),
      startedAt: createdAt,
      raters,
      done,
      total,
      canUndo: canUndoRound(study, id),
    };
  });
}

function gameRounds(study: Study) {
  return listGameRounds(study).map(({ tasks, begun, ...round }) => ({
    kind: 'games' as const,
    ...round,
    work: `Play ${plural(round.total, 'game')}: ${GAMES.find(({ id }) => id === round.game)?.title ?? round.game}`,
    terms: `on ${plural(tasks, 'task')}`,
    canUndo: begun === 0,
  }));
}

/** Every round of labels, audits' among them, and of games, in the same words and oldest first. */
export const listAllRounds = (study: Study) =>
  [...labelRounds(study), ...gameRounds(study)].sort((a, b) => compareText(a.startedAt ?? '', b.startedAt ?? ''));
