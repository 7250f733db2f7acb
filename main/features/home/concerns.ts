import { sumOf } from '../../../shared/sums.ts';
import { openAssignments } from '../../store/audits.ts';
import { listPackets } from '../../store/packets.ts';
import { listJoinLinks } from '../../store/participants.ts';
import { listRaters } from '../../store/raters.ts';
import type { Study } from '../../store/study.ts';
import { countUnparsedReplies } from '../../store/model-replies.ts';
import { flagRaters } from '../people/flags.ts';
import { AS_USUAL } from '../results/counting.ts';
import { describeQuestions, Scope } from '../results/scope.ts';
import { adjudicationQueue } from '../rounds/adjudication.ts';
import { listShortfalls, listWorkers } from '../rounds/shortfalls.ts';

/** Ties and flagged items with no ruling, by question. A tie that one more rater is about to break is no dispute yet. */
function countDisputes(study: Study) {
  const awaited = new Set(openAssignments(study).map(({ itemId }) => itemId));
  return describeQuestions(study, AS_USUAL)
    .filter(({ panels, option }) => panels.includes('human') && option === null)
    .map((question) => ({
      question: question.title,
      items: adjudicationQueue(study, Scope.parse({ ...question, panel: 'human' })).filter(
        ({ id, cause, ruling }) => !ruling && (cause === 'flagged' || (cause === 'tied' && !awaited.has(id))),
      ).length,
    }))
    .filter(({ items }) => items > 0);
}

/** What will not come right unless the owner does something. */
export function listConcerns(study: Study, now = Date.now()) {
  const workers = listWorkers(study, now);
  const gone = workers.filter((worker) => worker.gone !== null).map(({ id }) => id);
  const out = new Set(listPackets(study).flatMap((each) => (each.recalled || each.returnedAt ? [] : [each.raterId])));
  const flagged = new Set(
    flagRaters(study).flatMap((each) => (each.flags.length > 0 && !each.excluded ? [each.raterId] : [])),
  );
  const links = listJoinLinks(study);
  const unfilled = listShortfalls(study, gone).filter(
    (short) => !links.some(({ roundId, terms }) => roundId === short.roundId && terms.isOpen),
  );
  const namesOf = (applies: (worker: (typeof workers)[number]) => boolean) =>
    workers.filter(applies).map(({ name }) => name);
  return {
    stalled: namesOf(({ id, gone: why }) => (why === 'idle' || why === 'partial-ballot') && !out.has(id)),
    ballotsOut: namesOf(({ id, open, gone: why }) => out.has(id) && open > 0 && (why === null || why === 'idle')),
    flagged: listRaters(study).flatMap(({ id, name, kind }) => (kind === 'human' && flagged.has(id) ? name : [])),
    // Only people's answers count towards a round, so a study of simulated raters would seem to lack them all.
    missingAnswers: workers.length === 0 && links.length === 0 ? 0 : sumOf(unfilled, ({ missing }) => missing),
    disputes: countDisputes(study),
    unparsedReplies: countUnparsedReplies(study),
  };
}
