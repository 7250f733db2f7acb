import { andList, compareText, plural } from '../../../shared/text.ts';
import { listAudits } from '../../store/audits.ts';
import { listGameRounds } from '../../store/game-rounds.ts';
import { canUndoRound, listRounds, sizeOfRound } from '../../store/rounds.ts';
import { listSets } from '../../store/sets.ts';
import type { Study } from '../../store/study.ts';
import { GAMES } from '../games.ts';

function labelRounds(study: Study) {
  const [audits, sets] = [listAudits(study), listSets(study, { withRetired: true })];
  return listRounds(study).map(({ id, createdAt, request, done, total }) => {
    const { items, raters } = sizeOfRound(study, id);
    const audit = audits.find(({ sample }) => sample?.roundId === id);
    const names = sets.filter((set) => request.sets.some(({ setId, size }) => setId === set.id && size > 0));
    const terms = [
      `${plural(request.answersPerItem, 'answer')} each`,
      request.balanceBy.length > 0 && `balanced by ${andList(request.balanceBy)}`,
      request.share !== undefined && 'by join link',
      request.relaxFamilies && 'families may repeat',
      `random seed ${request.seed}`,
    ];
    return {
      kind: 'labels' as const,
      id,
      request,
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
