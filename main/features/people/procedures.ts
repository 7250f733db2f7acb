import { z } from 'zod';
import { UserError } from '../../../shared/errors.ts';
import { pseudonymOf, RaterName } from '../../../shared/nouns/rater.ts';
import { Protocol } from '../../../shared/people/protocol.ts';
import { plural, quoted } from '../../../shared/text.ts';
import { dropLink, enrolmentOf, setCap, setLinkRevoked } from '../../store/enrolment.ts';
import { excludedRaters, setExclusion } from '../../store/exclusions.ts';
import { logChange } from '../../store/owner-log.ts';
import { currentParticipant } from '../../store/participants.ts';
import { deleteUnusedRater, findRaterNamed, getRater, insertRater, renameRater } from '../../store/raters.ts';
import type { Study } from '../../store/study.ts';
import { summariseRaters } from '../../store/summaries.ts';
import { dealTurns } from '../labelling/turns.ts';
import { Id, NoInput, ownerCall, readingJob, writingJob } from '../procedure.ts';
import { barOn } from '../rounds/shortfalls.ts';
import { erasePerson } from './erase.ts';
import { flagRaters } from './flags.ts';
import { listLinks } from './links.ts';
import { recordOf } from './records.ts';

function checkNameIsFree(study: Study, name: string): void {
  if (findRaterNamed(study, name))
    throw new UserError(
      'conflict',
      `There is already a rater named ${quoted(name)}. If this is someone else, add an initial.`,
    );
}

function addPeople(study: Study, names: readonly string[]): number[] {
  return study.write(() => {
    logChange(study, `Added ${plural(names.length, 'rater')}`);
    return names.map((name) => {
      checkNameIsFree(study, name);
      return insertRater(study, { name, kind: 'human' }).id;
    });
  });
}

function numberedNames(study: Study, count: number): string[] {
  const names: string[] = [];
  for (let number = 1; names.length < count; number++) {
    const name = `R${String(number).padStart(2, '0')}`;
    if (!findRaterNamed(study, name)) names.push(name);
  }
  return names;
}

export const raterListProcedures = {
  listRaters: readingJob(NoInput, ({ study }) =>
    summariseRaters(study).map((rater) => ({
      ...rater,
      barred: rater.kind === 'model' ? null : barOn(study, rater.id),
      cameByLink: currentParticipant(study, rater.id) !== undefined,
    })),
  ),

  addRaters: ownerCall(
    z.object({ names: z.array(RaterName).min(1, 'Give at least one name.').max(1000) }),
    ({ study }, { names }) => addPeople(study, names),
  ),

  addNumberedRaters: ownerCall(z.object({ count: z.int().min(1).max(1000) }), ({ study }, { count }) =>
    addPeople(study, numberedNames(study, count)),
  ),

  renameRater: ownerCall(z.object({ id: Id, name: RaterName }), ({ study }, { id, name }) => {
    if (findRaterNamed(study, name)?.id !== id) checkNameIsFree(study, name);
    study.write(() => {
      renameRater(study, id, name);
      logChange(study, `Renamed ${pseudonymOf(getRater(study, id))}`);
    });
  }),

  removeRater: ownerCall(z.object({ id: Id }), ({ study }, { id }) =>
    study.write(() => {
      logChange(study, `Removed ${pseudonymOf(getRater(study, id))}, who had no work`);
      deleteUnusedRater(study, id);
    }),
  ),

  flagRaters: readingJob(NoInput, ({ study }) => flagRaters(study)),

  describeRater: ownerCall(z.object({ id: Id }), ({ study }, { id }) => ({
    ...recordOf(study, id),
    cap: enrolmentOf(study, id).cap,
    participantId: currentParticipant(study, id)?.participantId ?? null,
  })),

  setCap: ownerCall(z.object({ id: Id, cap: Protocol.shape.cap }), ({ study }, { id, cap }) => {
    const rater = getRater(study, id);
    if (cap === enrolmentOf(study, id).cap) return;
    setCap(study, id, cap);
    logChange(
      study,
      cap === null ? `Removed the cap of ${pseudonymOf(rater)}` : `Capped ${pseudonymOf(rater)} at ${cap}`,
    );
  }),

  listLinks: ownerCall(NoInput, ({ study }) => listLinks(study)),

  /** With `revoked` false the rater gets a new link in place of the old. */
  changeLink: ownerCall(z.object({ id: Id, revoked: z.boolean() }), ({ study }, { id, revoked }) =>
    study.write(() => {
      logChange(study, `${revoked ? 'Revoked' : 'Renewed'} the link of ${pseudonymOf(getRater(study, id))}`);
      if (revoked) setLinkRevoked(study, id, true);
      else dropLink(study, id);
    }),
  ),

  /** Undoes a revocation: the same link works again. */
  restoreLink: ownerCall(z.object({ id: Id }), ({ study }, { id }) =>
    study.write(() => {
      logChange(study, `Restored the link of ${pseudonymOf(getRater(study, id))}`);
      setLinkRevoked(study, id, false);
    }),
  ),

  hasExcludedRaters: ownerCall(NoInput, ({ study }) => excludedRaters(study).length > 0),

  /** A null reason takes the rater back. */
  excludeRater: ownerCall(
    z.object({ id: Id, reason: z.string().trim().min(1, 'Give the reason: the report will state it.').nullable() }),
    ({ study }, { id, reason }) =>
      study.write(() => {
        const name = pseudonymOf(getRater(study, id));
        setExclusion(study, id, reason);
        dealTurns(study);
        logChange(study, reason === null ? `Took ${name} back into the results` : `Excluded ${name}`);
      }),
  ),

  eraseRater: writingJob(z.object({ id: Id }), (context, { id }) => ({
    remaining: erasePerson(context, getRater(context.study, id)),
  })),
};
