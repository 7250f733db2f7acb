// What a copy knows of its raters besides their answers: consent, training, notes and packets.
import { compareMarks } from '../../../shared/packet.ts';
import { remarkedAt, saveRemark } from '../../store/assignments.ts';
import { listAllRemarks, listCopyPackets, noteMerged, originOfCopyPacket, saveCopyPacket } from '../../store/copies.ts';
import { textDigestOf } from '../../store/handouts.ts';
import { listPackets, readIssue } from '../../store/packets.ts';
import {
  insertScreeningAnswer,
  listScreeningAnswers,
  QUESTIONNAIRE,
  screeningHistory,
} from '../../store/screening-answers.ts';
import { getScreeningItem, markCheck } from '../../store/screening-items.ts';
import { consentsOf, listConsentTexts, saveConsent, saveStep, stepsFinishedBy } from '../../store/steps.ts';
import { consentVersionHere, screeningItemHere } from '../importing/counterparts.ts';
import { sealOrigin } from '../packets/origin.ts';
import { plannedIn } from '../packets/packet-here.ts';
import type { MatchedCopy } from './matched-copy.ts';

function planSteps({ plan, copy, raters }: MatchedCopy): void {
  const { study: stored } = plan.draft;
  const texts = new Map(listConsentTexts(copy).map((text) => [text.version, text]));
  for (const [theirId, { ours, keep }] of raters) {
    for (const consent of consentsOf(copy, theirId)) {
      const version = consentVersionHere(plan, texts.get(consent.version)!, ours);
      if (version === undefined || consentsOf(stored, ours.id).some((each) => each.version === version)) continue;
      keep();
      plan.tally.added.consents++;
      plan.onPublish((study, fileId) => saveConsent(study, ours.id, { ...consent, version }, fileId));
    }
    const finished = new Set(stepsFinishedBy(stored, ours.id).map(({ step }) => step));
    for (const step of stepsFinishedBy(copy, theirId).filter((each) => !finished.has(each.step))) {
      keep();
      plan.onPublish((study, fileId) => saveStep(study, ours.id, step, fileId));
    }
  }
}

function planScreeningAnswers({ plan, copy, sets, raters }: MatchedCopy): void {
  function idHere(id: number): number | undefined {
    if (id === QUESTIONNAIRE) return id;
    const { setId, role, blocks } = getScreeningItem(copy, id);
    const set = sets.get(setId);
    return set && screeningItemHere(plan.draft, set.ours, { id, role, text: textDigestOf(blocks) })?.id;
  }
  for (const [theirId, answers] of Map.groupBy(listScreeningAnswers(copy), ({ screeningId }) => screeningId)) {
    const screeningId = idHere(theirId);
    if (screeningId === undefined) {
      plan.warnOnce('answers to practice, qualification or check items that only the copy has stay there');
      continue;
    }
    for (const answer of answers) {
      const rater = raters.get(answer.raterId);
      if (!rater) continue;
      const row = () => ({ ...answer, screeningId, raterId: rater.ours.id });
      if (screeningHistory(plan.draft.study, row()).some((stored) => compareMarks(stored, answer) === 0)) continue;
      rater.keep();
      plan.tally.added.screeningAnswers++;
      plan.onPublish((study, fileId) => {
        insertScreeningAnswer(study, row(), fileId);
        if (answer.correct !== null) markCheck(study, rater.ours.id, screeningId, true);
      });
    }
  }
}

function planRemarks({ plan, copy, items, raters }: MatchedCopy): void {
  for (const remark of listAllRemarks(copy)) {
    const [item, rater] = [items.get(remark.itemId), raters.get(remark.raterId)];
    if (!item?.isSame || !rater) continue;
    const before = remarkedAt(plan.draft.study, rater.ours.id, item.ours.id);
    if (remark.at <= (before ?? '')) continue;
    rater.keep();
    plan.tally.added.notes++;
    plan.onPublish((study, fileId) => {
      const ids = { itemId: item.ours.id, raterId: rater.ours.id };
      if (remark.at <= (remarkedAt(study, ids.raterId, ids.itemId) ?? '')) return;
      saveRemark(study, ids.raterId, ids.itemId, remark, remark.at);
      if (before === undefined) noteMerged(study, fileId, { kind: 'remark', ...ids });
    });
  }
}

/** A packet of the first release has no origin for its ballots to carry, so the study keeps one. */
function planPackets({ plan, copy, raters }: MatchedCopy): void {
  const { study: stored } = plan.draft;
  const known = new Set([...listPackets(stored), ...listCopyPackets(stored)].map(({ id }) => id));
  for (const { id, raterId } of [...listPackets(copy), ...listCopyPackets(copy)]) {
    const rater = raters.get(raterId);
    if (!rater || known.has(id)) continue;
    const origin = originOfCopyPacket(copy, id) ?? sealOrigin(copy, raterId, readIssue(copy, id));
    plannedIn(plan.draft).origins.set(id, origin);
    rater.keep();
    plan.queue('packets', (study, fileId) => saveCopyPacket(study, id, rater.ours.id, origin, fileId));
  }
}

export function planPeople(matched: MatchedCopy): void {
  planSteps(matched);
  planScreeningAnswers(matched);
  planRemarks(matched);
  planPackets(matched);
}
