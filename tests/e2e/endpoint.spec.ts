import AxeBuilder from '@axe-core/playwright';
import { readFileSync } from 'node:fs';
import { juryroomJson } from '../support/cli.ts';
import { scratchFile } from '../support/folders.ts';
import {
  CALENDAR_REQUEST,
  called,
  clientOf,
  eventBlock,
  negotiate,
  optionalText,
  resultFile,
  text,
  tool,
} from '../support/harness.ts';
import { DAY, marketTask } from '../support/negotiations.ts';
import { addRater, newStudy } from '../support/study.ts';
import { expect, goToTab, recordTraffic, test } from './fixtures.ts';

const button = (page, name) => page.getByRole('button', { name, exact: true });
const expectAccessible = async (page) => expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

/** Presses a button once `answered` requests are behind the person and the next has come. */
async function pressAfter(page, answered, name) {
  await expect(page.getByText(`${answered} answered, 1 waiting`)).toBeVisible();
  await button(page, name).click();
}

async function switchOn(page, openApp) {
  const study = newStudy();
  addRater(study, 'p1');
  study.close();
  await openApp(study.path);
  await goToTab(page, 'Models', 'Endpoint');
  await page.getByLabel('Port').fill('0');
  await expectAccessible(page);
  await button(page, 'Switch on').click();
  const command = await page.getByText('srbench benchmark marketplace').textContent();
  // Nothing that one shell reads and another does not, and no key that the opponent would be sent too.
  expect(command).toMatch(/^srbench [\w ./:-]+$/);
  const [, baseUrl, key] = /-base-url (\S+\/key\/(\S+)\/v1)/.exec(command);
  return { path: study.path, key, client: clientOf(baseUrl, 'the-opponents-key') };
}

async function openWindow(page) {
  const opened = page.context().waitForEvent('page');
  await button(page, 'Open a window for p1').click();
  return opened;
}

test('the openai client completes a negotiation with a person, which imports as theirs', async ({ page, openApp }) => {
  test.slow();
  const { path, key, client } = await switchOn(page, openApp);
  const traffic = recordTraffic(page);
  const record = negotiate(client, 'human', marketTask(), { stream: true });
  await expect(page.getByRole('table', { name: 'Waiting requests' })).toContainText('Whoever is free');
  await expectAccessible(page);
  expect(await traffic()).toContain(key);

  await button(page, 'Answer here as p1').click();
  await expect(page.getByRole('log')).toContainText('A fine lamp.');
  const personsTraffic = recordTraffic(page);
  await button(page, 'Send offer').click();
  await expect(page.getByRole('alert')).toHaveText('Give a price.');
  await page.getByLabel('Your price').fill('50');
  await button(page, 'Send offer').click();
  await pressAfter(page, 1, 'End turn');
  await expect(page.getByRole('log')).toContainText('Too low.');
  await page.reload();
  await page.getByLabel('Your price').fill('60');
  await button(page, 'Send offer').click();
  await pressAfter(page, 3, 'End turn');
  await expect(page.getByRole('log')).toContainText('Sold.');
  await expectAccessible(page);
  await button(page, 'They accepted: finish').click();
  const results = scratchFile('results.json', resultFile('human', [await record]));
  expect(await personsTraffic()).not.toContain(key);

  // The limits are 80 and 40, so a price of 60 takes half of the surplus.
  expect(juryroomJson('score', results).runs[0].tasks).toMatchObject([{ oo: 0.5, completed: true }]);
  expect(juryroomJson('import', path, results).added).toMatchObject({ episodes: 1, raters: 0 });
  await button(page, 'Leave').click();
  await goToTab(page, 'Results', 'Replays');
  await expect(page.getByRole('table', { name: 'Episodes' })).toContainText('p1');
  await goToTab(page, 'Models', 'Endpoint');
  const saved = page.waitForEvent('download');
  await button(page, 'Download as JSONL').click();
  const lines = readFileSync(await (await saved).path(), 'utf8')
    .trim()
    .split('\n');
  expect(lines.map((line) => JSON.parse(line))).toMatchObject(
    Array(5).fill({ conversation: 1, rater: 'Rater 001', state: 'delivered' }),
  );
  await button(page, 'Switch off').click();
  await expect(button(page, 'Switch on')).toBeVisible();
  await expect(client.models.list()).rejects.toThrow('Connection error');
});

test('a person answers on the calendar, in a form and in a text box', async ({ page, openApp }) => {
  test.slow();
  const { client } = await switchOn(page, openApp);
  const person = await openWindow(page);
  const ask = async (body) => (await client.chat.completions.create({ model: 'human', ...body })).choices[0].message;
  const callOf = async (reply) => (await reply).tool_calls[0];
  await expect(person.getByRole('status')).toHaveText('Waiting for the next request…');

  const looking = callOf(ask(CALENDAR_REQUEST));
  await button(person, 'Look at calendar').click();
  const day = `${eventBlock('a', 'Dentist', '11:00 - 12:00')}\n\n=== FREE ===\nTime: 14:00 - 15:00`;
  const messages = [...CALENDAR_REQUEST.messages, ...called('ListMeetings', {}, day, (await looking).id)];
  const proposing = callOf(ask({ ...CALENDAR_REQUEST, messages }));
  await expect(person.getByRole('list', { name: 'On the day' })).toContainText('Dentist');
  await person.getByRole('radio', { name: '14:00' }).check();
  await expectAccessible(person);
  await button(person, 'Propose 14:00').click();
  const counter = { meeting_uid: 'r', status: 'COUNTER', date: DAY, start: '14:00', end: '15:00', message: '' };
  expect(JSON.parse((await proposing).function.arguments)).toEqual(counter);

  const fields = {
    seats: { type: 'integer' },
    cabin: { enum: ['front', 'back'] },
    names: { type: 'array', items: text },
  };
  const tools = [tool('Book', { ...fields, note: optionalText }, ['seats', 'cabin'])];
  const booking = callOf(ask({ messages: [{ role: 'user', content: 'Book <b>two</b> seats.' }], tools }));
  await expect(person.getByRole('log')).toContainText('Book <b>two</b> seats.');
  await person.getByRole('radio', { name: 'Book' }).check();
  await person.getByLabel('seats').fill('2');
  await button(person, 'Add to names').click();
  await person.getByRole('textbox', { name: 'names 1' }).fill('Li');
  await button(person, 'Send').click();
  await expect(person.getByRole('alert')).toHaveText('Fill in cabin.');
  await expectAccessible(person);
  await person.getByLabel('cabin').selectOption('back');
  await button(person, 'Send').click();
  expect(JSON.parse((await booking).function.arguments)).toEqual({ seats: 2, cabin: 'back', names: ['Li'] });

  await button(person, '中文').click();
  const writing = ask({ messages: [{ role: 'user', content: 'Write a cover note.' }] });
  await person.getByLabel('你的回复').fill('你好');
  await expectAccessible(person);
  await button(person, '发送').click();
  expect((await writing).content).toBe('你好');
});
