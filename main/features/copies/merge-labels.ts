// Adds the rows of a copy's answer log that this study lacks. Both logs then hold the same rows, and the same ones count.
import type { RowResult } from '../../../shared/import-settings.ts';
import { ABSTAIN_LABEL, type AnswerRow } from '../../../shared/nouns/answer.ts';
import type { Question } from '../../../shared/nouns/question.ts';
import { oncePer } from '../../../shared/once.ts';
import { compareMarks } from '../../../shared/packet.ts';
import { mapLabels } from '../../../shared/respelling.ts';
import { compareText, quoted } from '../../../shared/text.ts';
import { answerHistory, insertAnswer, type StoredAnswer } from '../../store/answers.ts';
import { roundDealtIn } from '../../store/copied-rounds.ts';
import { answerMarker, itemsLabelled } from '../../store/copies.ts';
import { traceGuidelines } from '../../store/traces.ts';
import type { Study } from '../../store/study.ts';
import * as here from '../importing/counterparts.ts';
import { type DraftItem, type DraftRater, UNWRITTEN } from '../importing/draft-rows.ts';
import { adoptOption } from '../importing/options-seen.ts';
import { fitToOptions, isAfterReference, onceWritten, settleAssignment } from '../packets/merge-answers.ts';
import { plannedIn } from '../packets/packet-here.ts';
import type { MatchedCopy, MatchedItem, MatchedSet } from './matched-copy.ts';

/** The rows that earlier copies of this import, or other raters of this one, will add to an item. */
const plannedOn = oncePer((_: DraftItem): { rater: DraftRater; row: AnswerRow }[] => []);

const markersOf = oncePer(({ plan, copy }: MatchedCopy) => ({
  ourMark: answerMarker(plan.draft.study),
  theirMark: answerMarker(copy),
}));

const saysTheSame = (a: AnswerRow, b: AnswerRow) => a.state === b.state && a.value === b.value;
const wordsOf = ({ state, value }: AnswerRow) => quoted(value ?? (state === 'abstained' ? ABSTAIN_LABEL : state));

/** An earlier row may name an option that has since gone. Only the one that counts must fit. */
function inOurTerms(matched: MatchedCopy, item: MatchedItem, question: Question, rows: readonly StoredAnswer[]) {
  const { plan } = matched;
  const { theirs } = item.set.questions.get(rows[0]!.question)!;
  const labelOf = here.labelsHere(plan, item.ours, question, theirs, rows[0]!.itemId);
  return rows.map((row): AnswerRow => {
    const moved = { ...row, uid: `${row.raterId}/${markersOf(matched).theirMark(row)}`, question: question.id };
    if (question.kind === 'text') return moved;
    const value = row.value && mapLabels(question, row.value, labelOf);
    const translated = { ...moved, value, optionOrder: row.optionOrder && row.optionOrder.map(labelOf) };
    if (row !== rows.at(-1)) return translated;
    if (value !== null) translated.value = adoptOption(plan, item.ours, question, value);
    return fitToOptions(plan, translated, item.ours, question);
  });
}

/** Each copy numbers its imported rows from 1, so two may claim one place in the log. The later then counts, in either copy. */
function inFreePlace(row: AnswerRow, history: readonly AnswerRow[]): AnswerRow {
  const rival = history.find((other) => compareMarks(other, row) === 0);
  if (!rival) return row;
  const isLater = (compareText(row.createdAt, rival.createdAt) || compareText(wordsOf(row), wordsOf(rival))) > 0;
  const device = `${row.device} ${row.createdAt} ${row.sequence}`;
  return { ...row, device, sequence: isLater ? row.sequence : 0 };
}

const ourVersions = oncePer((_: MatchedSet): { digests?: string[] } => ({}));

/** The version here that has the words of the copy's. Ask while writing, when the set has any first version that it gets. */
function guidelinesHere(study: Study, set: MatchedSet, version: number | null | undefined): number | null {
  const digests = (ourVersions(set).digests ??= traceGuidelines(study, set.ours.id));
  return digests.findLastIndex((digest) => digest === set.guidelines[(version ?? 0) - 1]) + 1 || null;
}

/** Plans one rater's answer to one question, with its changes. `stored` is all that this study has on the item. */
function planHistory(
  matched: MatchedCopy,
  item: MatchedItem | undefined,
  theirs: readonly StoredAnswer[],
  stored: readonly StoredAnswer[],
): Exclude<RowResult, 'refused'> {
  const { plan } = matched;
  const { raterId, question: theirQuestion, sample, id: fileRow } = theirs.at(-1)!;
  const rater = matched.raters.get(raterId);
  if (!rater) return plan.skip('by someone who was erased here');
  if (!item) return plan.skip('on items of an audit, a marking or a game that only the copy has');
  const { ourMark, theirMark } = markersOf(matched);
  const byMark = new Map(stored.map((row) => [ourMark(row), row]));
  const noteHeld = (ours: StoredAnswer, their: StoredAnswer) => {
    // What both copies had before they parted came by the import that it always did.
    if (ours.fileId !== null && (ours.id !== their.id || ours.fileId !== their.fileId)) plan.repeat('answer', ours.id);
  };
  const unknown = theirs.filter((row) => !byMark.has(theirMark(row)));
  for (const row of theirs) if (!unknown.includes(row)) noteHeld(byMark.get(theirMark(row))!, row);
  if (unknown.length === 0) return 'skipped';
  if (!item.isSame) throw here.anotherText(item.key);
  const asked = item.set.questions.get(theirQuestion);
  if (!asked) return plan.skip('to a question that the copy has removed');
  const question = asked.ours;
  if (!question) throw here.noSuchQuestion(item.set.ours, asked.theirs);

  const planned = plannedOn(item.ours).flatMap((each) => (each.rater.name === rater.ours.name ? each.row : []));
  const history = [...stored.filter((row) => row.raterId === rater.ours.id), ...planned]
    .filter((row) => row.question === question.id && row.sample === sample)
    .sort(compareMarks);
  const unmatched = new Set<AnswerRow>(history).difference(new Set(theirs.map((row) => byMark.get(theirMark(row)))));
  // One file may have been imported into both copies.
  const added = inOurTerms(matched, item, question, unknown).flatMap((row, at) => {
    const twin = unmatched
      .values()
      .find((ours) => saysTheSame(ours, row) && (ours.createdAt === row.createdAt || compareMarks(ours, row) === 0));
    if (!twin) return isAfterReference(plan, rater.ours, item.ours, question, row) ? [] : [inFreePlace(row, history)];
    unmatched.delete(twin);
    const held = stored.find((ours) => ours === twin);
    if (held) noteHeld(held, unknown[at]!);
    return [];
  });
  if (added.length === 0) return 'skipped';

  const [before, latest] = [history.at(-1), added.toSorted(compareMarks).at(-1)!];
  const counting = before && compareMarks(before, latest) > 0 ? before : latest;
  if (before && unmatched.has(before) && !saysTheSame(before, latest)) {
    plan.warn(
      `${quoted(rater.ours.name)} answered ${quoted(item.key)} with ${wordsOf(before)} here and ${wordsOf(latest)} in the copy. ${wordsOf(counting)} counts, and the other stays in the item’s history`,
    );
  }
  if (!item.set.ours.content.questions.includes(question))
    plan.warnOnce(`the question ${quoted(question.prompt)} is retired here, so its answers are kept but do not count`);
  rater.keep();
  for (const row of added) {
    plannedOn(item.ours).push({ rater: rater.ours, row });
    // A ballot of this import may hold the same answer. Its uid is the rater, the mark and the question's place.
    if (row.source === 'packet' && row.uid) plannedIn(plan.draft).marks.add(row.uid.split('/').slice(1, -1).join('/'));
    plan.queue(!before && row === latest && row.state !== 'cleared' ? 'answers' : null, (study, fileId) => {
      const guidelines = guidelinesHere(study, item.set, row.guidelines);
      insertAnswer(study, { ...onceWritten(row, rater.ours, item.ours), guidelines }, { fileId, row: fileRow });
    });
  }
  plan.onPublish((study) =>
    settleAssignment(study, rater.ours.id, item.ours, roundDealtIn(study, item.ours.id, rater.ours.id)),
  );
  return before ? 'superseded' : 'kept';
}

export function planLabels(matched: MatchedCopy): void {
  const { plan, copy, items, raters } = matched;
  const onItems = itemsLabelled(copy);
  for (const { itemId, key } of onItems) {
    const item = items.get(itemId);
    const stored = item && item.ours.id !== UNWRITTEN ? answerHistory(plan.draft.study, item.ours.id) : [];
    const rows = answerHistory(copy, itemId).filter(({ raterId }) => !matched.models.has(raterId));
    for (const theirs of Map.groupBy(rows, (row) => JSON.stringify([row.raterId, row.question, row.sample])).values()) {
      const name = raters.get(theirs[0]!.raterId)?.ours.name ?? '';
      plan.row(`${quoted(name)} on ${quoted(key)}`, onItems.length, () => planHistory(matched, item, theirs, stored));
    }
  }
}
