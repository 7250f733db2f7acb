import { mkdtempSync, readFileSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { expect, test } from 'vitest';
import { erasePerson } from '../../../../main/features/people/erase.ts';
import { participantsTable } from '../../../../main/features/sharing/export/participants-table.ts';
import { assembleReport } from '../../../../main/features/sharing/report/report.ts';
import { Transfers } from '../../../../main/files/transfers.ts';
import { backUp, listBackups } from '../../../../main/store/backups.ts';
import { joinLinkOf } from '../../../../main/store/participants.ts';
import { writeShareableCopy } from '../../../../main/store/shareable-copy.ts';
import { mturkSubmission, readAddress, returnAddress } from '../../../../shared/people/join-link.ts';
import { PublicUrl } from '../../../../shared/people/public-url.ts';
import { seededRandom } from '../../../../shared/random.ts';
import { scratchFolder } from '../../../support/folders.ts';
import { passMinutes, roundByLink, textOf } from '../../../support/joining.ts';
import { addScreening, choosing, submissionOf } from '../../../support/panel.ts';

test('200 people come through one link, a fifth leave midway, and every item gets its answers', async () => {
  // 160 who give 4 answers and 40 who give 2 make 720: three for each of 240 items.
  const { study, join, counts, states, knock } = roundByLink({
    items: 240,
    item: (at) => ({ family: `f${at % 80}` }),
    answersPerItem: 3,
    share: 4,
  });
  const random = seededRandom('crowd');
  const given = [];
  async function takePart(id, most) {
    const person = await join(id);
    let { card } = await person.open();
    for (let count = 0; card && count < most; count++) {
      const label = random() < 0.5 ? 'help' : 'harm';
      given.push(`${id} ${textOf(card)} ${label}`);
      const input = { submission: submissionOf(card, choosing(card, label)), next: null };
      if (random() < 0.1) await person.call('submitCard', input);
      ({ card } = await person.call('submitCard', input));
    }
    expect((await person.call('myEnding')) !== null).toBe(most === Infinity);
  }
  for (let wave = 0; wave < 20; wave++) {
    const leavers = wave < 10 ? 4 : 0;
    await Promise.all(Array.from({ length: 10 }, (_, at) => takePart(`p${wave}-${at}`, at < leavers ? 2 : Infinity)));
    passMinutes(10);
  }

  const stored = study.sql(`
    SELECT participant_id || ' ' || (blocks ->> '$[0].text') || ' ' || value
    FROM answer JOIN participant USING (rater_id) JOIN item ON item.id = item_id`);
  expect(stored.pluck().all().sort()).toEqual(given.sort());
  expect(counts()).toEqual(Array(240).fill(3));
  const families = study.sql(
    'SELECT DISTINCT count(*) FROM answer JOIN item ON item.id = item_id GROUP BY rater_id, family',
  );
  expect(families.pluck().all()).toEqual([1]);
  const { finished, left } = Object.groupBy(Object.values(states()), (state) => state);
  expect([finished.length, left.length]).toEqual([160, 40]);
  expect(await knock('look', '?id=late')).toEqual({ state: 'full' });
});

test('a preview, a placeholder, a look and a second tab use up no place', async () => {
  const { knock, app, study, roundId, joining, setTerms, owner } = roundByLink({ terms: { places: 1 } });
  const page = await app.request(`/join/${joinLinkOf(study, roundId).key}?id=1`, {
    headers: { host: 'study.example.org' },
  });
  expect(page.headers.get('content-security-policy')).toMatch(/frame-ancestors https:\/\/\*\.mturk\.com$/);
  expect(await knock('look', '?id=1234')).toEqual({ state: 'welcome', items: 2 });
  expect((await knock('join', '?assignmentId=ASSIGNMENT_ID_NOT_AVAILABLE&hitId=H1')).state).toBe('preview');
  expect((await knock('join', '?PROLIFIC_PID={{%PROLIFIC_PID%}}')).state).toBe('no-id');
  await expect(knock('join', '', { key: 'another' })).rejects.toMatchObject({ status: 403 });
  await expect(knock('join', '', { origin: 'https://elsewhere.example.org' })).rejects.toMatchObject({ status: 403 });
  expect(joining().people).toEqual([]);
  expect(owner('listAllRounds')).toMatchObject([{ done: 0, total: 4, canUndo: true }]);

  const [first, second] = await Promise.all([knock('join', ''), knock('join', '')]);
  expect(second).toEqual(first);
  expect(await knock('join', '', { browser: 'another browser’s secret' })).toEqual({ state: 'full' });
  setTerms({ places: null, isOpen: false });
  expect(await knock('join', '?id=1234')).toEqual({ state: 'closed' });
  expect(await knock('look', '')).toEqual({ state: 'joined', raterKey: expect.any(String) });
  expect(joining().people).toHaveLength(1);
  expect(owner('listAllRounds')[0].canUndo).toBe(false);
  expect([owner('listLinks'), owner('describeWork').workers]).toEqual([[], []]);
});

test.each([
  [
    '?PROLIFIC_PID=5f1a2b3c4d5e6f7a8b9c0d1e&STUDY_ID=60aa&SESSION_ID=0xy',
    { participantId: '5f1a2b3c4d5e6f7a8b9c0d1e' },
  ],
  ['?PROLIFIC_PID={{%PROLIFIC_PID%}}&PROLIFIC_PID=5f1a', { participantId: '5f1a' }],
  ['?hitId=H1&assignmentId=A1&turkSubmitTo=https://www.mturk.com/&workerId=AZ34', { participantId: 'AZ34' }],
  ['?id=30039', { participantId: '30039' }],
  ['?Survey_Code=30039', { participantId: '30039' }],
  ['?utm_source=mail', { participantId: null }],
  ['?workerId=AZ34&assignmentId=ASSIGNMENT_ID_NOT_AVAILABLE', { refusal: 'preview' }],
  ...[
    '%SURVEY_CODE%',
    '%25SURVEY_CODE%25',
    '%7B%7B%25PROLIFIC_PID%25%7D%7D',
    '${workerId}',
    '[id]',
    'XXXX',
    'undefined',
    '',
    '=1+1',
  ].map((value) => [`?id=${value}`, { refusal: 'no-id' }]),
])('the address %s', (query, expected) => expect(readAddress(query, 'anywhere')).toEqual(expected));

test('sites’ ways back, and the public address', () => {
  expect(readAddress('', 'prolific')).toEqual({ refusal: 'no-id' });
  const sona = 'https://school.example.org/webstudy_credit.aspx?experiment_id=1&credit_token=9&survey_code=';
  expect(returnAddress(`${sona}XXXX`, '30039', 'C')).toBe(`${sona}30039`);
  expect(returnAddress('https://a.example.org/?p={id}&c={code}', 'a+b', 'C&D')).toBe(
    'https://a.example.org/?p=a%2Bb&c=C%26D',
  );
  expect(mturkSubmission('?assignmentId=A1&turkSubmitTo=https://www.mturk.com/')).toEqual({
    action: 'https://www.mturk.com/mturk/externalSubmit',
    assignmentId: 'A1',
  });
  expect(mturkSubmission('?assignmentId=A1&turkSubmitTo=https://www.mturk.com.example.org')).toBeNull();
  expect(PublicUrl.parse(' https://Study.example.org:443/ ')).toBe('https://study.example.org');
  expect(() => PublicUrl.parse('https://example.org/study')).toThrow('cannot be served under a path');
  for (const url of ['http://example.org', 'example.org'])
    expect(() => PublicUrl.parse(url)).toThrow('must start with https://');
});

test('the code and the return address are told only to someone who has finished', async () => {
  const { join, owner, setTerms } = roundByLink({
    terms: { returnUrl: 'https://site.example.org/done?cc=SECRET&p={id}' },
  });
  owner('saveProtocol', { protocol: { completion: { kind: 'shared', code: 'SECRET' } }, consent: { en: '', zh: '' } });
  const [ann, bo] = [await join('ann'), await join('bo')];
  const told = (person) =>
    Promise.all(['whoAmI', 'myAdmission', 'myEnding', 'myCompletionCode'].map((name) => person.call(name)));
  expect(JSON.stringify([await ann.answer((await ann.open()).card), await told(ann)])).not.toContain('SECRET');
  passMinutes(29);
  await bo.open();
  passMinutes(2);
  await (await join('cy')).answerAll();
  // Nothing of hers is open, and yet she has not finished.
  expect(await ann.open()).toMatchObject({ card: null, done: 1, total: 1 });
  expect(JSON.stringify(await told(ann))).not.toContain('SECRET');

  await bo.answerAll();
  expect(await (await join('BO')).call('myEnding')).toEqual({
    code: 'SECRET',
    returnUrl: 'https://site.example.org/done?cc=SECRET&p=bo',
  });
  expect(() => setTerms({ returnUrl: 'javascript:alert(1)' })).toThrow('starts with https://');
});

test('someone who declines, fails or is excluded gives back their share and their place', async () => {
  const { join, owner, study, setId, joining, states } = roundByLink({ items: 3, share: 3, terms: { places: 1 } });
  owner('saveProtocol', { protocol: {}, consent: { en: 'May we?', zh: '' } });
  addScreening(study, setId, 'qualification', 'A test');
  addScreening(study, setId, 'check', 'A check');
  const finish = (person, step) => person.call('finishStep', { step, version: 1, language: 'en' });
  async function attempt(person, step, label) {
    await person.answerAll(() => label, step);
    return finish(person, step);
  }

  const ann = await join('ann');
  expect(await join('bo')).toBeNull();
  await ann.call('declineConsent');
  await expect(ann.open()).rejects.toMatchObject({ status: 403 });
  expect([states(), joining().inPool]).toEqual([{ ann: 'declined' }, 3]);

  const bo = await join('bo');
  expect(await finish(ann, 'consent')).toEqual({ step: 'no-share' });
  await finish(bo, 'consent');
  await attempt(bo, 'qualification-1', 'harm');
  expect(await attempt(bo, 'qualification-2', 'harm')).toEqual({ step: 'not-qualified' });
  expect(joining().inPool).toBe(3);

  await attempt(ann, 'qualification-1', 'help');
  expect((await ann.answerAll()).sort()).toEqual(['A check', 'Story 0', 'Story 1', 'Story 2']);
  expect(await join('cy')).toBeNull();
  owner('excludeRater', { id: 1, reason: 'Careless' });
  expect(await join('ann')).toBeNull();
  await join('cy');
  owner('excludeRater', { id: 3, reason: 'A duplicate' });
  await join('di');
  expect([states(), joining().inPool]).toEqual([
    { ann: 'finished', bo: 'not-qualified', cy: 'excluded', di: 'working' },
    0,
  ]);
});

/** Ann is reading her second item when her share is taken back, and Bo gets what she had not done. */
async function lapsed() {
  const round = roundByLink({ items: 6, share: 6 });
  const ann = await round.join('ann');
  const { card } = await ann.answer((await ann.open()).card);
  passMinutes(30);
  const bo = await round.join('bo');
  expect((await bo.open()).total).toBe(5);
  return { ...round, ann, bo, card };
}

test('a late answer is kept, once, and whoever had taken its item over gives it up', async () => {
  const { ann, bo, card, counts, states } = await lapsed();
  expect(textOf((await bo.open()).card)).not.toBe(textOf(card));
  const input = { submission: submissionOf(card, choosing(card, 'harm')), next: null };
  await ann.call('submitCard', input);
  expect(await ann.call('submitCard', input)).toMatchObject({ done: 2, card: null });
  expect(await bo.answerAll()).not.toContain(textOf(card));
  expect([counts(), states()]).toEqual([Array(6).fill(1), { ann: 'left', bo: 'finished' }]);
});

test('a late answer is kept even if its item has been answered since', async () => {
  const { ann, bo, card, counts } = await lapsed();
  await bo.answerAll();
  await ann.answer(card);
  expect(counts().sort()).toEqual([1, 1, 1, 1, 1, 2]);
});

test('a late answer that completes a share finishes it', async () => {
  const { join, states } = roundByLink({ items: 1 });
  const ann = await join('ann');
  const { card } = await ann.open();
  passMinutes(30);
  await join('bo');
  await ann.answer(card);
  expect(states()).toEqual({ ann: 'finished', bo: 'working' });
});

test('someone who comes back to a pool that has work goes on where they were, and finishes', async () => {
  const { ann, card, counts, states } = await lapsed();
  passMinutes(30);
  expect((await ann.answerAll())[0]).toBe(textOf(card));
  expect([counts(), states()]).toEqual([Array(6).fill(1), { ann: 'finished', bo: 'left' }]);
});

test('a skipped item goes to someone else, and one person meets a family once over two rounds', async () => {
  const sets = [{ setId: 1, size: 2 }];
  const { join, draw, joining, study } = roundByLink({ item: (at) => ({ family: `f${at % 2}` }), sets });
  const ann = await join('ann');
  const { card } = await ann.open();
  await ann.call('submitCard', { submission: submissionOf(card, [{ state: 'skipped' }]), next: null });
  await ann.answerAll();
  expect(joining().inPool).toBe(1);
  expect(await (await join('bo')).answerAll()).toEqual([textOf(card)]);

  const next = draw({ sets });
  expect(await next.join('ann')).toBeNull();
  expect(await (await next.join('bo')).answerAll()).toHaveLength(1);
  expect(study.sql('SELECT count(*) FROM rater').pluck().get()).toBe(2);
  expect(await (await join('bo')).call('myEnding')).not.toBeNull();
});

test('a round that stops early asks for a third answer only where the first two differ', async () => {
  const { join, counts, study } = roundByLink({ items: 12, answersPerItem: 3, share: 4, stopEarly: true });
  await (await join('gone')).open();
  const seen = new Set();
  const labelOf = (card) => {
    const isSecond = seen.has(textOf(card));
    seen.add(textOf(card));
    return isSecond && /[05]$/.test(textOf(card)) ? 'harm' : 'help';
  };
  passMinutes(30);
  for (let at = 0, person; (person = await join(`p${at}`)); at++) await person.answerAll(labelOf);
  expect(counts()).toEqual([3, 2, 2, 2, 2, 3, 2, 2, 2, 2, 3, 2]);
  const firsts = study.sql(
    'SELECT DISTINCT sum(is_first) FROM answer JOIN turn USING (item_id, rater_id) GROUP BY item_id',
  );
  expect(firsts.pluck().all()).toEqual([2]);
});

test('joins are limited for each address and in all', async () => {
  const { knock } = roundByLink();
  const from = (address) => knock('join', '', { 'x-forwarded-for': address });
  for (let count = 0; count < 30; count++) await from(`claimed-${count}, 192.0.2.1`);
  await expect(from('192.0.2.1')).rejects.toMatchObject({ status: 429 });
  for (let count = 30; count < 300; count++) await from(`2001:db8::${count}`);
  await expect(from('192.0.2.2')).rejects.toMatchObject({ status: 429 });
  passMinutes(1);
  expect((await from('192.0.2.1')).state).toBe('joined');
});

test('a participant id is listed for paying, and is in no pseudonymised table, shared copy or erased study', async () => {
  const [id, other] = ['5f1a2b3c4d5e6f7a8b9c0d1e', 'AZ3456EXAMPLE'];
  const { join, study, owner, roundId, joining } = roundByLink({
    terms: { returnUrl: 'https://site.example.org/?cc=SECRET' },
  });
  const methods = () => JSON.stringify(assembleReport(study, { facets: [] }).json.methods);
  expect(methods()).not.toContain('open link');
  const person = await join(id);
  await person.answerAll();
  await join(other);
  expect(methods()).toContain(
    '2 people came by an open link and took a share of the items in order of arrival; 1 finished it.',
  );
  owner('excludeRater', { id: 2, reason: `A friend of ${id}` });

  const { code } = await person.call('myEnding');
  const { header, rows } = participantsTable(study, { pseudonyms: false });
  expect(rows.map((row) => Object.fromEntries(header.map((name, at) => [name, row[at]])))).toMatchObject([
    { participant_id: id, state: 'finished', items_done: 2, completion_code: code },
    { participant_id: other, state: 'excluded', items_done: 0, completion_code: null },
  ]);
  expect(JSON.stringify(participantsTable(study, { pseudonyms: true }))).not.toMatch(
    new RegExp(`${id}|${other}|${code}`),
  );

  const copy = joinPath(scratchFolder(), 'shared.jury');
  writeShareableCopy(study, copy);
  for (const secret of [id, other, 'SECRET', joinLinkOf(study, roundId).key])
    expect(readFileSync(copy).includes(secret)).toBe(false);

  backUp(study);
  const transfers = new Transfers(mkdtempSync(joinPath(scratchFolder(), 'transfers-')));
  erasePerson({ study, transfers }, joining().people[0].rater);
  expect(joining().inPool).toBe(4);
  study.close();
  const files = [study.path, ...listBackups(study.path).map(({ path }) => path)].map((path) => readFileSync(path));
  expect(files.map((file) => [file.includes(id), file.includes(other)])).toEqual([
    [false, true],
    [false, true],
  ]);
});

test('a share is balanced as its round is, and repeats a family only where that is allowed and needed', async () => {
  const item = (at) => ({ facets: { side: at < 6 ? 'left' : 'right' }, family: `f${at % 4}` });
  const { join } = roundByLink({ items: 12, item, share: 6, balanceBy: ['side'], relaxFamilies: true });
  const numbers = (await (await join('ann')).answerAll()).map((text) => Number(text.split(' ')[1]));
  expect([numbers.length, numbers.filter((at) => at < 6).length, new Set(numbers.map((at) => at % 4)).size]).toEqual([
    6, 3, 4,
  ]);
});

test('a retired item is given to nobody, and returns to the pool when it is brought back', async () => {
  const { join, owner, joining, itemIds, counts } = roundByLink({ item: (at) => ({ family: `f${at % 2}` }) });
  const ann = await join('ann');
  const place = Number(textOf((await ann.open()).card).split(' ')[1]);
  owner('retireItem', { id: itemIds[place] });
  // She has seen it, so her share is not made up with the other of its family.
  expect(await ann.answerAll()).toHaveLength(1);
  expect(await (await join('bo')).answerAll()).toHaveLength(2);
  expect([await join('cy'), counts()[place]]).toEqual([null, 0]);
  owner('retireItem', { id: itemIds[place], retired: false });
  expect(joining().inPool).toBe(1);
});

test('a round that grows takes more people, and one that is closed takes none but lets those at work finish', async () => {
  const { join, knock, owner, roundId, setId, counts, states } = roundByLink({ sets: [{ setId: 1, size: 2 }] });
  await (await join('ann')).answerAll();
  expect(await join('bo')).toBeNull();
  owner('growRound', { id: roundId, sets: [{ setId, size: 2 }], answersPerItem: 2 });
  const bo = await join('bo');
  const { card } = await bo.open();
  owner('changeRoundState', { id: roundId, state: 'closed' });
  expect(await knock('look', '?id=cy')).toEqual({ state: 'closed' });
  expect(await bo.answer(card)).toMatchObject({ done: 1, card: null });
  expect(states()).toEqual({ ann: 'finished', bo: 'finished' });

  owner('changeRoundState', { id: roundId, state: 'open' });
  passMinutes(30);
  for (let at = 0, person; (person = await join(`p${at}`)); at++) await person.answerAll();
  expect(counts()).toEqual([2, 2, 2, 2]);
});

test('the code for one round is no proof of work on the next', async () => {
  const sets = [{ setId: 1, size: 2 }];
  const { join, draw, joining } = roundByLink({ sets });
  const codeAfterWork = async (person) => (await person.answerAll(), (await person.call('myEnding')).code);
  const first = await codeAfterWork(await join('ann'));
  const next = draw({ sets });
  const second = await codeAfterWork(await next.join('ann'));
  expect(second).not.toBe(first);
  expect([joining(), next.joining()].map(({ people }) => people[0].code)).toEqual([first, second]);
});
