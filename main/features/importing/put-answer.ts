import { randomUUID } from 'node:crypto';
import type { Verdict } from '../../../shared/nouns/answer.ts';
import { ownQuestion } from '../../../shared/nouns/question.ts';
import { oncePer } from '../../../shared/once.ts';
import { optionsSince } from '../../../shared/respelling.ts';
import { recoded } from '../../../shared/tables/labels.ts';
import { quoted } from '../../../shared/text.ts';
import { historyOf, type StoredAnswer, verdictIdOf, verdictsOn } from '../../store/answers.ts';
import { amendmentsOfKind } from '../../store/amendments.ts';
import { repeatsAnswer } from '../../store/import-repeats.ts';
import { filesWithDigest } from '../../store/imports.ts';
import { type AnswerDetails, type DraftAnswer, type DraftRater, type IncomingAnswer, UNWRITTEN } from './draft-rows.ts';
import type { StudyDraft } from './draft.ts';
import { adoptOption } from './options-seen.ts';
import type { FilePlan } from './plan.ts';
import { keepExcluded } from './put-exclusion.ts';
import type { Checked } from './put-item.ts';
import { applyScale } from './put-scale.ts';
import { QueuedAnswer, QueuedVerdict } from './queued-answer.ts';
import { type Reply, replyOf } from './reply-of-row.ts';

type RowResult = ReturnType<Checked['keep']>;

const AGAIN = 'a rater answers the same item again; the latest counts, and the earlier stays in the history.';

const detailsOf = (plan: FilePlan, { details }: DraftAnswer): AnswerDetails =>
  details === null ? {} : plan.draft.temporaryStore.get(details);

function isSameReply(plan: FilePlan, current: DraftAnswer, reply: Reply): boolean {
  const isScoredByVerdict = current.state === 'answered' && current.value === null;
  const state = isScoredByVerdict ? 'unparsed' : current.state;
  return (
    state === reply.state &&
    current.value === reply.value &&
    (reply.raw === null || reply.raw === detailsOf(plan, current).raw)
  );
}

function storedHistory({ draft }: FilePlan, { item, question, rater, sample }: IncomingAnswer): StoredAnswer[] {
  if (item.id === UNWRITTEN || rater.id === UNWRITTEN) return [];
  return historyOf(draft.study, { itemId: item.id, question: question.id, raterId: rater.id, sample });
}

function asDraft({ draft }: FilePlan, stored: StoredAnswer, { judged }: IncomingAnswer): DraftAnswer {
  const { id, state, value, sequence, raw, createdAt, optionOrder, activeMs } = stored;
  const found = judged && verdictsOn(draft.study, id).find(({ judgeId }) => judgeId === judged.judge.id);
  // A file that repeats what the judge said must not undo its rescoring.
  const isRescored = found && found.given !== null && found.given === judged.verdict;
  const lastVerdict = found
    ? { judge: judged.judge, verdict: isRescored ? found.given : found.verdict, earlier: null }
    : null;
  return {
    id,
    state,
    value,
    sequence,
    details: { raw, createdAt, optionOrder, activeMs },
    writtenBy: null,
    lastVerdict,
  };
}

/** The row of the history that a file repeats. An answer that has changed since is not undone by that, unless to recode it. */
function saidBefore(plan: FilePlan, incoming: IncomingAnswer, given: Reply | null, history: StoredAnswer[]) {
  const { study } = plan.draft;
  const { madeAt, outdated } = incoming;
  const isGiven = ({ state, value }: StoredAnswer) => state === given?.state && value === given.value;
  const thisRow = history.find((row) => (madeAt ? row.createdAt === madeAt : outdated) && isGiven(row));
  if (thisRow) return thisRow;
  if (history.length < 2 || plan.settings.recode.length > 0) return undefined;

  const current = history.at(-1)!;
  const imported = history.findLast((row) => row.source === 'import' && isGiven(row));
  const isSettled = current.source === 'settled';
  // The owner settled one reply. Another reply, or a verdict, is news.
  const isEdited = isSettled ? current.raw === given?.raw && !incoming.judged?.verdict : current.source !== 'import';
  if (imported && isEdited && !isGiven(current) && !madeAt) {
    if (plan.settings.replaceEdits) return undefined;
    plan.noteKeptEdit(
      isSettled
        ? 'kept your reading of an unparsed reply'
        : `kept an answer that ${quoted(incoming.rater.name)} has since changed in the app`,
    );
    return imported;
  }
  const sameFile = filesWithDigest(study, plan.digest);
  const own = history.filter(({ id, fileId }) =>
    sameFile.some((file) => file === fileId || repeatsAnswer(study, file, id)),
  );
  return own.findLast(isGiven) ?? own.at(-1);
}

/** Notes that the file holds a stored answer, and the verdict on it if that is the file's too. */
function noteRepeated(plan: FilePlan, { judged, row }: IncomingAnswer, answerId: number): void {
  plan.repeat('answer', answerId, row);
  const verdictId = judged && verdictIdOf(plan.draft.study, answerId, judged.judge.id, judged.verdict);
  if (verdictId) plan.repeat('verdict', verdictId, row);
}

function queueAnswer(plan: FilePlan, incoming: IncomingAnswer, reply: Reply, sequence: number, isAdded: boolean) {
  const { item, question, sample, madeAt, swappedOrder, row } = incoming;
  const { state, raw } = reply;
  const slot = plan.draft.slotOf(plan.draft.keepRater(plan, incoming.rater), question.id, sample);
  const value = reply.value === null ? null : adoptOption(plan, item, question, reply.value);
  const hasDetails = incoming.details || swappedOrder || raw !== null || madeAt || sequence === 0;
  // Rows for the history alone all have sequence 0, and differ in their device. That omits the file's name, which may be a person's.
  const device = sequence === 0 ? `import ${madeAt ?? ''} ${plan.draft.startedAt} ${row} ${randomUUID()}` : undefined;
  const details = hasDetails
    ? plan.draft.temporaryStore.put({
        createdAt: madeAt,
        ...incoming.details,
        ...(swappedOrder && { optionOrder: swappedOrder }),
        raw,
        device,
      })
    : null;
  const answer = new QueuedAnswer(plan, { item, slot, row, state, value, sequence, details });
  plan.queue(isAdded && state !== 'skipped' ? 'answers' : null, answer);
  if (state === 'unparsed') plan.warn('a reply matches no option; it is kept as unparsed, and never counts as right');
  return answer;
}

const correctedGolds = oncePer(({ study }: StudyDraft) =>
  Map.groupBy(
    amendmentsOfKind(study, 'gold').filter(({ before, fileId }) => before !== null && fileId === null),
    ({ itemId }) => itemId,
  ),
);

/** A file does not say which gold its judge was given. */
function warnIfGoldCorrected(plan: FilePlan, { item, question }: IncomingAnswer): void {
  const correction = correctedGolds(plan.draft)
    .get(item.id)
    ?.find((each) => each.question === question.id);
  if (!correction || correction.before === ownQuestion(item, question.id).gold) return;
  plan.warnOnce(
    `you corrected the gold of ${quoted(correction.itemKey!)}, and its verdicts here are taken to be against the new one. If they are against ${quoted(correction.before!)}, put that back, import them, and correct it again`,
  );
}

function queueVerdict(plan: FilePlan, answer: DraftAnswer, incoming: IncomingAnswer): void {
  const { judged, row } = incoming;
  if (!judged) return;
  const { verdict, reasoning } = judged;
  if (verdict !== null) warnIfGoldCorrected(plan, incoming);
  const judge = plan.draft.keepRater(plan, judged.judge);
  const details = reasoning === null ? null : plan.draft.temporaryStore.put({ reasoning });
  const queued = new QueuedVerdict(plan, { answer, judge, verdict, row, details });
  answer.lastVerdict = queued;
  plan.queue('verdicts', queued);
}

function verdictBy({ lastVerdict }: DraftAnswer, judge: DraftRater): Verdict | null | undefined {
  for (let each = lastVerdict; each; each = each.earlier) if (each.judge.name === judge.name) return each.verdict;
  return undefined;
}

function keepAnswer(plan: FilePlan, incoming: IncomingAnswer, given: Reply | null): RowResult {
  const { item, question, rater, sample, judged, madeAt } = incoming;
  if (!given && !judged) return plan.skip('blank');
  const slot = plan.draft.slotOf(plan.draft.keepRater(plan, rater), question.id, sample);
  if (incoming.isRaterExcluded) keepExcluded(plan, slot.rater);
  const planned = slot.answers[plan.draft.placeOf(item)];
  const history = planned ? [] : storedHistory(plan, incoming);
  const repeated = saidBefore(plan, incoming, given, history);
  if (repeated) {
    noteRepeated(plan, incoming, repeated.id);
    return 'skipped';
  }
  const before = planned ?? (history.length > 0 ? asDraft(plan, history.at(-1)!, incoming) : undefined);
  const current = before?.state === 'cleared' ? undefined : before;

  const currentAt = madeAt && current ? detailsOf(plan, current).createdAt : undefined;
  if (given && (incoming.outdated || (madeAt && currentAt && madeAt < currentAt))) {
    queueVerdict(plan, queueAnswer(plan, incoming, given, 0, false), incoming);
    plan.warn(AGAIN);
    return 'superseded';
  }

  const isNewReply = !current || (given !== null && (!isSameReply(plan, current, given) || madeAt !== currentAt));
  const earlierVerdict = isNewReply || !judged ? undefined : verdictBy(current, judged.judge);
  const isNewVerdict = judged !== undefined && earlierVerdict !== judged.verdict;
  // A verdict alone does not hold the reply that it is on.
  if (!isNewReply && !current.writtenBy && (given || (current.value === null && !detailsOf(plan, current).raw)))
    noteRepeated(plan, incoming, current.id);
  if (!isNewReply && !isNewVerdict) return current.writtenBy === plan ? 'superseded' : 'skipped';

  const reply: Reply = isNewReply
    ? (given ?? { state: 'unparsed', value: null, raw: null })
    : { state: current.state, value: current.value, raw: detailsOf(plan, current).raw ?? null };
  const isNowScored = reply.state === 'unparsed' && Boolean(judged?.verdict);
  const scored: Reply = isNowScored ? { state: 'answered', value: null, raw: reply.raw } : reply;
  const sequence = Math.max(0, before?.sequence ?? 0) + 1;
  const answer =
    isNewReply || isNowScored ? queueAnswer(plan, incoming, scored, sequence, !before?.writtenBy) : current;
  queueVerdict(plan, answer, incoming);
  if (answer !== before) slot.answers[plan.draft.placeOf(item)] = answer;
  if (!current || (!isNewReply && earlierVerdict === undefined)) return 'kept';
  if (rater.unnamed)
    plan.warnOnce('to keep these unnamed raters apart from an earlier file’s, name them with --rater NAME');
  plan.warn(rater.kind === 'model' ? `${AGAIN} If these are samples of a model, add a sample column.` : AGAIN);
  return 'superseded';
}

/** A file that was imported before its question was replaced does not answer the new one. */
function wasForRetiredQuestion(plan: FilePlan, incoming: IncomingAnswer): boolean {
  const { retiredQuestions = [] } = incoming.item.set.content;
  if (retiredQuestions.length === 0 || retiredQuestions.includes(incoming.question)) return false;
  const { study } = plan.draft;
  const files = filesWithDigest(study, plan.digest);
  const earlier = retiredQuestions.flatMap((question) => storedHistory(plan, { ...incoming, question }));
  const isOurs = ({ id, fileId }: StoredAnswer) =>
    files.some((file) => file === fileId || repeatsAnswer(study, file, id));
  if (earlier.some(isOurs) && !storedHistory(plan, incoming).some(isOurs)) return true;
  if (earlier.length > 0)
    plan.warnOnce('a question of this set has been replaced. These answers are taken to be to its present wording');
  return false;
}

function withOrderRespelled({ draft }: FilePlan, incoming: IncomingAnswer): IncomingAnswer {
  const { item, question, details } = incoming;
  const respellings = details?.optionOrder ? draft.respellingsOf(item, question.id) : [];
  if (respellings.length === 0) return incoming;
  return { ...incoming, details: { ...details, optionOrder: optionsSince(details!.optionOrder!, respellings) } };
}

/** Checks an answer against the study. A second answer under one key is added to the log and counts in place of the first. */
export function checkAnswer(plan: FilePlan, asGiven: IncomingAnswer): Checked & { given: Reply | null } {
  if (wasForRetiredQuestion(plan, asGiven))
    return { given: null, keep: () => plan.skip('answers to a question that has since been replaced') };
  const incoming = withOrderRespelled(plan, asGiven);
  applyScale(plan, incoming.item, incoming.question, recoded(plan, incoming.label));
  const given = replyOf(plan, incoming);
  if (given || incoming.judged) plan.firstItems.noteAnswer(incoming, given);
  return { given, keep: () => keepAnswer(plan, incoming, given) };
}

/** A row's outcome, from those of the item and answers in it. */
export function keepAll(checked: readonly Checked[]): RowResult {
  const outcomes = checked.map((each) => each.keep());
  return outcomes.includes('kept') ? 'kept' : outcomes.includes('superseded') ? 'superseded' : 'skipped';
}
