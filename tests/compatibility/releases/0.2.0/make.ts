// How the files in frozen/ were made, by the release itself. Only the recorder runs this. All the data is model-written,
// and a script gave every answer, including those of raters whom the study takes for people.
import { expect } from '@playwright/test';
import { copyFileSync, cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { answerCards, getAdmitted } from '../0.1.0/rating.ts';
import { joinAs } from './joining.ts';
import { findItems, roundOf, shadowingFor } from './lookups.ts';

export async function listRoutes(checkout) {
  const files = ['app/procedures.ts', 'app/server/room-procedures.ts', 'features/joining/join-procedures.ts'];
  const lists = {};
  for (const file of files) Object.assign(lists, await import(pathToFileURL(join(checkout, 'main', file)).href));
  return ['session', 'app', 'room', 'owner', 'rater', 'join'].flatMap((scope) =>
    Object.keys(lists[`${scope}Procedures`]).map((name) => `/api/${scope}/${name}`),
  );
}

const PAIR_ROLES = ['first', 'second', 'first-by', 'second-by'].map((role) => `--map ${role}=${role}`).join(' ');

async function importAndRunModels({ run, exitsWith, models }) {
  await run('import study.jury tone.csv tone-labels.csv --set tone');
  await run('import study.jury tone.csv --set tone');
  await run('merge-raters study.jury Ben', 'B. Okoro');
  await run('import study.jury quiz-draft.csv --set quiz');
  await run('import study.jury quiz.csv --set quiz');
  await run('import study.jury moods.csv --set feelings');
  await run(`import study.jury pairs.csv --set pairs ${PAIR_ROLES} --pair left,right,same`);
  await run('import study.jury pair-labels.csv --set pairs');
  await run('import study.jury pair-verdicts.csv --set pairs --map swapped=swapped');
  await run('import study.jury notes.csv --set notes --markdown');
  await run('import study.jury reasons.csv survey.csv templates.json results.json lamp.json role-play');
  await run('export study.jury openai-batch --set tone --model batched -o batch.jsonl');

  const server = `--base-url ${models.baseUrl}`;
  await run(`run study.jury ${server} --model scripted --set tone --reasoning-effort low`);
  await run(`run study.jury ${server} --model rambler --set quiz`);
  await run(`run study.jury ${server} --model judge --judge replies --set quiz`);
  await run(`run study.jury ${server} --model scripted --set quiz --vote`);
  await run(`run study.jury ${server} --model scripted --game marketplace --tasks lamp.json`);
  await run(`run study.jury ${server} --model rambler --set tone`);
  await exitsWith(1, `run study.jury ${server} --model once --set survey --vote --concurrency 1`);
  await run(`run study.jury ${server} --model judge --judge leaks`);
  await run(`simulate study.jury ${server} --model scripted --only kitchen --name office`);
}

const PROTOCOL = {
  instructions: { en: 'Read, then choose.', zh: '先读，再选。' },
  questionnaire: [{ prompt: 'Language?', options: ['Chinese', 'English'] }],
  // Nobody's work may come to look abandoned as the study ages.
  idleHours: 1_000_000,
  completion: { kind: 'own' },
};
const CONSENT = { en: 'I agree to take part.', zh: '我同意参加。' };

async function admitRaters({ owner, byLink }, sets) {
  await owner.saveProtocol({ protocol: PROTOCOL, consent: CONSENT });
  for (const role of ['practice', 'qualification']) {
    const blocks = [{ kind: 'prose', text: 'Lou is laughing.' }];
    const questions = { answer: { prompt: 'How is Lou?', options: ['amused', 'sad'], gold: 'amused' } };
    await owner.saveScreeningItem({ role, setId: sets.quiz.id, blocks, questions, explanation: 'Lou laughs.' });
  }
  const people = {};
  for (const name of ['Dara', 'Eli', 'Fay', 'Gus', 'Hal', 'Ivy']) {
    const [id] = await owner.addRaters({ names: [name] });
    people[name] = { id, rater: byLink(await owner.playerLink({ raterId: id })) };
    await getAdmitted(people[name].rater);
  }
  return people;
}

/** Rounds 1 to 5, all of the set "moods": a pilot, one that stops early, a join link, one left open and one closed. */
async function runRounds(app, { feelings }, { Dara, Eli, Fay }) {
  const { owner, room } = app;
  const setId = feelings.id;
  await owner.drawRound(roundOf(setId, 2, [Dara.id, Eli.id], { pilot: true }));
  for (const { rater } of [Dara, Eli]) await answerCards(rater, 'work');
  await owner.editSet({ ...feelings, name: 'moods', instructions: 'Go by what they do.' });
  await owner.lockPlan({ sets: [{ setId, items: 10 }], answersPerItem: 3, models: [], note: 'Calm is easier.' });

  await owner.drawRound(roundOf(setId, 4, [Dara.id, Eli.id, Fay.id], { stopEarly: true }));
  for (const { rater } of [Dara, Eli, Fay]) await answerCards(rater, 'work');
  await Dara.rater.leaveRemark({ position: 0, note: 'Could be read two ways.', flagged: true });

  await owner.drawRound(roundOf(setId, 2, [], { answersPerItem: 3, share: 2 }));
  const terms = { site: 'prolific', share: 2, returnUrl: 'https://recruiter.invalid/done?who={id}' };
  await owner.setJoinTerms({ roundId: 3, terms });
  await room.openRoom({ address: '127.0.0.1' });
  const [origin] = (await room.describeRoom()).origins;
  const [{ link }] = await owner.describeJoining();
  const { rater: participant } = await joinAs(app, { path: link.path, origin }, 'first-comer');
  await getAdmitted(participant);
  await answerCards(participant, 'work');
  await room.closeRoom();

  await owner.drawRound(roundOf(setId, 3, [Dara.id]));
  const { card } = await Dara.rater.openCard({ position: null });
  const [id] = await findItems(owner, setId, card.blocks[0].text);
  await owner.retireItem({ id, reason: 'It can be read both ways.' });
  await owner.drawRound(roundOf(setId, 1, [Eli.id]));
  await owner.changeRoundState({ id: 5, state: 'closed' });
}

async function markAndAudit({ owner, upload }, { reasons, tone, quiz, pairs }, { Eli, Fay }) {
  const question = { kind: 'text', id: 'answer', name: 'answer', prompt: 'Why?', allowAbstain: false, optional: false };
  await owner.editSet({ ...reasons, optionsOpen: false, questions: [question] });
  await owner.drawRound(roundOf(reasons.id, 1, [Eli.id]));
  await answerCards(Eli.rater, 'work');
  await owner.askForMarks({ setId: reasons.id, raterIds: [Fay.id], answersPerItem: 1 });
  await answerCards(Fay.rater, 'work');

  const rule = { sameAs: null, pattern: 'hard to say', meaning: { kind: 'abstained' } };
  await owner.settleReplies({ scope: { setId: tone.id, question: 'answer', raterId: null }, rule });
  const [itemId] = await findItems(owner, tone.id, 't08');
  await owner.ruleOnItem({ itemId, question: 'answer', label: 'cold', reason: 'It puts the asker off.' });
  await owner.editItem({ id: itemId, blocks: [{ kind: 'prose', text: 'We shall see.' }], same: true });
  const [lastOfQuiz] = await findItems(owner, quiz.id, 'q6');
  const { answer } = (await owner.describeItem({ id: lastOfQuiz })).item.questions;
  await owner.editItem({ id: lastOfQuiz, questions: { answer: { ...answer, gold: 'pride' } } });

  const source = (await owner.listJudges()).find(({ id }) => id.startsWith(`table/${pairs.id}/`)).id;
  await owner.auditGivenLabels({ source, judge: 'arbiter', seed: 1 });
  const [{ key }] = (await owner.listDisagreements({ id: 1 })).disputed;
  await owner.settleCase({ id: 1, key, settlement: { right: 'people', label: 'right', reason: 'It is kinder.' } });
  const verdicts = await upload('second.csv', `case,verdict,swapped\n${key},right,left\n`);
  await owner.addJudgeVersion({ id: 1, name: 'Second judge', upload: verdicts });

  const [leaver] = await owner.addRaters({ names: ['Leaver'] });
  await owner.eraseRater({ id: leaver });
}

async function answerEndpoint({ owner }, { id, rater }) {
  await owner.switchEndpointOn({ port: 0, key: '', raterIds: [id] });
  const { keyedUrl } = (await owner.endpointStatus()).endpoint;
  const body = JSON.stringify({ model: 'human', messages: [{ role: 'user', content: 'Tea or coffee?' }] });
  const reply = fetch(`${keyedUrl}/chat/completions`, { method: 'POST', body });
  await expect.poll(async () => (await rater.countRequests()).waiting).toBe(1);
  await rater.answerRequest({ id: (await rater.takeRequest({ showing: null })).openId, answer: { text: 'Tea.' } });
  await (await reply).text();
  await owner.switchEndpointOff();
}

/** Fay shadows the recorded haggle on a screen, and opens at 45. Hal is to shadow it by packet. */
async function shadow({ owner }, { Fay, Hal }) {
  for (const { id } of [Fay, Hal]) await owner.assignGames(await shadowingFor(owner, id));
  const { episodeId } = (await Fay.rater.myGames()).table;
  let { table } = await Fay.rater.beginGame({ episodeId });
  const moves = [
    ['MakeOffer', { price: 45 }],
    ['Wait', {}],
    ['EndConversation', { reason: 'Done.' }],
  ];
  for (const [tool, args] of moves) {
    ({ table } = await Fay.rater.makeMove({ episodeId, after: table.movesMade, move: { tool, args } }));
  }
  expect(table.status).toBe('finished');
  await Fay.rater.closeGame({ episodeId });
}

/** Writes NAME-packet.html, has `work` done in its own page, and saves NAME-ballot.json. */
async function packAndFillIn({ browser, path }, { owner, download }, name, { id }, work) {
  const packet = path(`${name}-packet.html`);
  writeFileSync(packet, await download(await owner.writePackets({ raterIds: [id] })));
  const page = await browser.newPage();
  await page.goto(pathToFileURL(packet).href);
  const press = (label) => page.getByRole('button', { name: label }).click();
  await work(page, press);
  const [saved] = await Promise.all([page.waitForEvent('download'), press('Save my ballot')]);
  await saved.saveAs(path(`${name}-ballot.json`));
  await page.close();
}

/** Chooses the willing reply of every pair, on whichever side it is shown. */
async function choosePairs(page) {
  const heading = page.getByRole('heading', { level: 1 });
  for (let left = 6; left > 0; left--) {
    await page.getByText('gladly').waitFor();
    const [title, shown] = [await heading.innerText(), await page.locator('body').innerText()];
    await page
      .locator('.option')
      .nth(shown.indexOf('gladly') < shown.indexOf('If I must') ? 0 : 1)
      .click();
    await expect(heading).not.toHaveText(title);
  }
}

async function offerSixty(page, press) {
  await page.getByLabel('Your price').fill('60');
  for (const label of ['Send offer', 'End turn', 'Continue']) await press(label);
}

async function handOutPackets(product, app, { pairs, notes }, { Gus, Hal, Ivy }) {
  const { owner, upload } = app;
  await owner.drawRound(roundOf(pairs.id, 6, [Gus.id]));
  await owner.drawRound(roundOf(notes.id, 1, [Ivy.id]));
  await packAndFillIn(product, app, 'pair', Gus, choosePairs);
  await packAndFillIn(product, app, 'shadowing', Hal, offerSixty);
  await packAndFillIn(product, app, 'markdown', Ivy, (_, press) => press('yes'));
  const ballot = await upload('markdown-ballot.json', product.read('markdown-ballot.json'));
  await owner.runImport({ uploads: [{ upload: ballot, settings: {} }], skipBad: false });
}

/** Comes last, so that no check is among anyone's answers. */
async function placeCheck({ owner }, { feelings }, { Dara }) {
  const blocks = [{ kind: 'prose', text: 'Choose "calm".' }];
  const questions = { answer: { prompt: 'Which?', options: ['calm', 'upset'], gold: 'calm' } };
  await owner.saveScreeningItem({ role: 'check', setId: feelings.id, blocks, questions, explanation: '' });
  await owner.saveProtocol({ protocol: { ...PROTOCOL, checkEvery: 1 }, consent: CONSENT });
  await Dara.rater.openCard({ position: null });
}

async function mergeCopy({ run, path }) {
  copyFileSync(path('study.jury'), path('copy.jury'));
  await run('draw copy.jury --set quiz --items 2 --answers 1 --raters Jon');
  await run('pack copy.jury --raters Jon -o packets');
  await run('import study.jury copy.jury');
}

export async function makeFiles(product, checkout) {
  cpSync(join(checkout, 'datasets', 'role-play'), product.path('role-play'), { recursive: true });
  await importAndRunModels(product);
  const app = await product.serve('serve study.jury');
  const sets = Object.fromEntries((await app.owner.listSets()).map((set) => [set.name, set]));
  const people = await admitRaters(app, sets);
  await runRounds(app, sets, people);
  await markAndAudit(app, sets, people);
  await answerEndpoint(app, people.Fay);
  await shadow(app, people);
  await handOutPackets(product, app, sets, people);
  await placeCheck(app, sets, people);
  await app.stop();
  await mergeCopy(product);
  const handedOut = ['pair', 'shadowing', 'markdown'].flatMap((name) => [`${name}-packet.html`, `${name}-ballot.json`]);
  return ['study.jury', 'batch.jsonl', ...handedOut];
}
