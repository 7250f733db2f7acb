import { listParticipants } from '../../store/participants.ts';
import { getRater } from '../../store/raters.ts';
import type { Study } from '../../store/study.ts';
import { completionCodeOf } from '../labelling/admission.ts';
import { barOn } from '../rounds/shortfalls.ts';
import { shareOf } from './pool.ts';

/** Everyone who came by a join link, once for each round. Someone who finished and was then excluded is still listed as finished. */
export function rosterOf(study: Study) {
  return listParticipants(study).map((participant) => {
    const { raterId, state } = participant;
    const bar = barOn(study, raterId);
    return {
      ...participant,
      rater: getRater(study, raterId),
      state: state === 'finished' ? state : (bar ?? state),
      excluded: bar === 'excluded',
      done: shareOf(study, participant).filter(({ done }) => done).length,
      code: state === 'finished' ? completionCodeOf(study, raterId, participant.roundId) : null,
    };
  });
}
