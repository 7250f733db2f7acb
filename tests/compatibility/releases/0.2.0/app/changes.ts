// The routes that this release adds for changing a study.
import { expect } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { answerCards, getAdmitted } from '../../0.1.0/rating.ts';
import { joinAs } from '../joining.ts';
import { findItems, roundOf, shadowingFor } from '../lookups.ts';

const idsOf = (rows) => rows.map(({ id }) => id);

export async function saveSettings({ owner }, { sets }) {
  const rule = { strict: true, ignoreAbstain: true, minVotes: 2 };
  await owner.saveMajorityRule(rule);
  expect(await owner.majorityRule()).toMatchObject(rule);
  await owner.saveVerdictMargin({ margin: 7 });
  expect(await owner.verdictMargin()).toBe(7);
  await owner.saveAbstainCredit({ credit: 0.25 });
  expect(await owner.abstainCredit()).toBe(0.25);
  await owner.chooseJob({ job: 'audit' });
  expect((await owner.describeContents()).job).toBe('audit');

  const plan = { sets: [{ setId: sets.moods, items: 6 }], answersPerItem: 2 };
  // Eight answers came from the round that stopped early, and two by the join link.
  expect(await owner.draftPlan(plan)).toMatchObject({ terms: plan, answersBefore: 8 + 2 });
  expect(await owner.lockPlan({ ...plan, reason: 'Fewer people came.' })).toMatchObject({
    terms: plan,
    reason: 'Fewer people came.',
  });
}

export async function editAndRestore({ owner, upload }, { sets, raters }, { path }) {
  const [id] = await findItems(owner, sets.tone, 'soup');
  const blocks = [{ kind: 'prose', text: 'I kept some stew for you.' }];
  await owner.editItem({ id, blocks, same: true });
  await owner.retireItem({ id, reason: 'Too easy.' });
  expect(await owner.describeItem({ id })).toMatchObject({ item: { blocks }, retirement: { reason: 'Too easy.' } });

  const reasons = (await owner.listSets()).find(({ name }) => name === 'reasons');
  const reworded = { ...reasons, questions: [{ ...reasons.questions[0], prompt: 'What for?' }] };
  expect(await owner.listRewordings(reworded)).toMatchObject([
    { answers: 1, changes: [{ from: 'Why?', to: 'What for?' }] },
  ]);
  const stateOf = async (setId) => (await owner.listSetStates()).find((set) => set.id === setId);
  await owner.retireSet({ id: sets.notes, reason: 'Only a trial.' });
  expect(await stateOf(sets.notes)).toMatchObject({ retired: true, canDelete: false });
  await owner.deleteSet({ id: sets['office events'] });
  expect(await stateOf(sets['office events'])).toBeUndefined();

  await owner.removeScreeningItem({ id: 1 });
  await owner.restoreScreeningItem({ id: 1 });
  expect(idsOf(await owner.listScreeningItems())).toContain(1);
  const link = await owner.playerLink({ raterId: raters.Eli });
  await owner.changeLink({ id: raters.Eli, revoked: true });
  await owner.restoreLink({ id: raters.Eli });
  expect(await owner.playerLink({ raterId: raters.Eli })).toBe(link);
  await owner.removeAudit({ id: 1 });
  expect(idsOf(await owner.listRemovedAudits())).toEqual([1]);
  await owner.restoreAudit({ id: 1 });
  expect(idsOf(await owner.listAudits())).toEqual([1]);

  expect(await owner.isCopyOfStudy(await upload('copy.jury', readFileSync(path('as-released.jury'))))).toBe(true);
}

export async function changeRounds({ owner }, { sets, raters }) {
  const request = roundOf(sets.tone, 2, [raters.Eli]);
  expect(await owner.previewRound(request)).toMatchObject({ items: 2, problem: null });
  await owner.drawRound(request);
  const latest = async () => (await owner.describeRounds()).rounds.at(-1);
  const { id } = await latest();
  await owner.growRound({ id, sets: [{ setId: sets.tone, size: 1 }], answersPerItem: 2, raterIds: [raters.Fay] });
  expect(await latest()).toMatchObject({ id, total: 3 * 2 });
  await owner.changeRoundState({ id: 4, state: 'withdrawn' });
  expect((await owner.describeRounds()).rounds[3].state).toBe('withdrawn');
  await owner.undoRound({ id });
  expect((await latest()).id).toBeLessThan(id);

  // Fay has marked the one written answer already.
  expect(await owner.askForMarks({ setId: sets.reasons, raterIds: [raters.Ivy], answersPerItem: 2 })).toBe(1);

  const gameRounds = async () => (await owner.listAllRounds()).filter(({ kind }) => kind === 'games');
  await owner.assignGames(await shadowingFor(owner, raters.Ivy));
  const assigned = await gameRounds();
  const { game, startedAt } = assigned.at(-1);
  await owner.undoGameRound({ game, startedAt });
  expect(await gameRounds()).toEqual(assigned.slice(0, -1));
  await owner.undoGameChange();
  expect(await gameRounds()).toEqual(assigned);
}

export async function takeParticipants(app, { roomOrigin: origin }) {
  const { owner } = app;
  const [{ roundId, link }] = await owner.describeJoining();
  const arriving = (participantId) => joinAs(app, { path: link.path, origin }, participantId);
  const returning = await arriving('first-comer');
  expect(returning.greeting.state).toBe('joined');
  expect(await returning.rater.myEnding()).toMatchObject({
    returnUrl: 'https://recruiter.invalid/done?who=first-comer',
  });

  await (await arriving('decliner')).rater.declineConsent();
  await owner.setJoinTerms({ roundId, terms: { ...link.terms, share: 1, returnUrl: null } });
  const { greeting, rater } = await arriving('newcomer');
  expect(greeting).toMatchObject({ state: 'welcome', items: 1 });
  await getAdmitted(rater);
  await answerCards(rater, 'work');
  const { code } = await rater.myEnding();
  const [{ people }] = await owner.describeJoining();
  expect(people.find(({ participantId }) => participantId === 'decliner').state).toBe('declined');
  expect(people.find(({ participantId }) => participantId === 'newcomer')).toMatchObject({
    state: 'finished',
    done: 1,
    code,
  });
}

export async function askModels({ owner }, { sets, raters }, { models }) {
  const { baseUrl } = models;
  expect(await owner.listServerModels({ baseUrl })).toEqual(['judge', 'scripted']);
  const task = { kind: 'answer', setId: sets.quiz, prompt: '{{text}} {{options}}' };
  expect(await owner.tryModel({ server: { baseUrl, model: 'judge' }, task })).toMatchObject([
    { reply: 'Answer: A', isUsable: true },
  ]);
  expect((await owner.describeRunSettings({ runId: 1 })).join()).toContain('low');

  // The rule settled twelve replies of one text.
  const scope = { setId: sets.tone, question: 'answer', raterId: raters.rambler };
  await owner.undoReplyRule({ id: 1 });
  const { texts } = await owner.listUnparsedReplies(scope);
  expect(texts).toMatchObject([{ excerpt: 'It is hard to say.' }]);
  const sameAs = texts[0].answerId;
  expect((await owner.describeUnparsedReplies({ scope, sameAs })).example.text).toBe('It is hard to say.');
  const rule = { sameAs, pattern: '', meaning: { kind: 'option', option: 'cold' } };
  expect(await owner.previewReplyRule({ scope, rule })).toMatchObject({ matched: 12, settled: 12 });
  await owner.settleReplies({ scope, rule });
  expect((await owner.listUnparsedReplies(scope)).total).toBe(0);
}
