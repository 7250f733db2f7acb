import { z } from 'zod';
import { UserError } from '../../../shared/errors.ts';
import { JoinTerms, SITE_QUERIES } from '../../../shared/people/join-link.ts';
import { sum } from '../../../shared/sums.ts';
import { plural } from '../../../shared/text.ts';
import { logChange } from '../../store/owner-log.ts';
import { type JoinLink, joinLinkOf, listJoinLinks, saveJoinLink } from '../../store/participants.ts';
import { listRounds } from '../../store/rounds.ts';
import type { Study } from '../../store/study.ts';
import { Id, NoInput, ownerCall, readingJob } from '../procedure.ts';
import { poolOf } from './pool.ts';
import { rosterOf } from './roster.ts';

/** What follows the room's origin, as it is pasted into the link's site. */
export const joinPath = ({ key, terms }: JoinLink): string => `/join/${key}${SITE_QUERIES[terms.site]}`;

export function setJoinTerms(study: Study, roundId: number, terms: JoinTerms): void {
  study.write(() => {
    if (!listRounds(study).some(({ id, isAudit }) => id === roundId && !isAudit)) {
      throw new UserError('not-found', 'That is not a round of labels in this study.');
    }
    const wasOpen = joinLinkOf(study, roundId)?.terms.isOpen ?? false;
    const change = terms.isOpen === wasOpen ? 'Changed' : terms.isOpen ? 'Opened' : 'Closed';
    const people = terms.places === null ? '' : `, for up to ${plural(terms.places, 'person', 'people')}`;
    saveJoinLink(study, roundId, terms);
    logChange(study, `${change} the join link of round ${roundId}: ${plural(terms.share, 'item')} each${people}`);
  });
}

function describeJoining(study: Study) {
  const [links, roster] = [listJoinLinks(study), rosterOf(study)];
  return listRounds(study).flatMap(({ id: roundId, isAudit }) => {
    const link = links.find((each) => each.roundId === roundId);
    const inPool = sum([...poolOf(study, roundId).values()]);
    const people = roster.filter((each) => each.roundId === roundId);
    if (isAudit || (!link && inPool === 0)) return [];
    return {
      roundId,
      inPool,
      people,
      link: link ? { path: joinPath(link), terms: link.terms, isRoundOpen: link.isRoundOpen } : null,
    };
  });
}

export const joinLinkProcedures = {
  /** The rounds that have a join link, or answers that one could bring in. */
  describeJoining: readingJob(NoInput, ({ study }) => study.snapshot(() => describeJoining(study))),

  setJoinTerms: ownerCall(z.object({ roundId: Id, terms: JoinTerms }), ({ study }, { roundId, terms }) =>
    setJoinTerms(study, roundId, terms),
  ),
};
