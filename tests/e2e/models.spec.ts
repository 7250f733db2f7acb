import AxeBuilder from '@axe-core/playwright';
import { startModelServer, toolCall } from '../support/model-server.ts';
import { addTasks, marketTask } from '../support/negotiations.ts';
import { addRater, addSet, newStudy } from '../support/study.ts';
import { expect, goToTab, openMore, test } from './fixtures.ts';

const button = (page, name) => page.getByRole('button', { name, exact: true });
const expectAccessible = async (page) => expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

async function nameModel(page, { baseUrl }, label = 'Model') {
  await page.getByRole('textbox', { name: label, exact: true }).fill('scripted');
  await page.getByLabel('Address').fill(baseUrl);
  await page.getByLabel('Key (never stored)').fill('first-key-123456');
}

test('the owner runs a model, cancels, resumes after a restart and has a judge read the rest', async ({
  page,
  openApp,
}) => {
  test.slow();
  const study = newStudy();
  addSet(
    study,
    'motives',
    Array.from({ length: 6 }, () => ({ gold: 'help' })),
  );
  study.close();
  let hangs = false;
  const server = await startModelServer((body, number) => {
    if (!body) return { body: { data: [{ id: 'scripted' }, { id: 'other' }] } };
    const [{ content }] = body.messages;
    if (hangs && number > 2) return new Promise(() => {});
    return content.includes('Story 5') ? 'They mean well.' : 'Answer: A';
  });
  const app = await openApp(study.path);
  await goToTab(page, 'Models', 'Runs');
  await openMore(page);
  await page.getByLabel('Prompt', { exact: true }).selectOption('Fuse: observer');
  await expect(page.getByLabel('As the model gets the first item')).toHaveValue(/record of some events[^]*Story 0/);
  await button(page, 'Run').click();
  await expect(page.getByRole('alert')).toContainText('Name the model');
  await nameModel(page, server);
  await button(page, 'List models').click();
  await expect(page.getByText('The server lists "other", "scripted".')).toBeVisible();
  await page.getByLabel('Structured output').check();
  await page.getByLabel('Reasoning effort').fill('low');
  await page.getByLabel('Extra body fields').fill('{"top_k": 5}');
  await button(page, 'Try one item').click();
  await expect(page.getByLabel('Prompt sent')).toHaveValue(/Story 0[^]*Reply with a JSON object/);
  await expect(page.getByLabel('Reply', { exact: true })).toHaveValue('Answer: A');
  await expect(page.getByRole('dialog')).toContainText(/Read as: (help|harm)/);
  await page.keyboard.press('Escape');
  expect(server.requests[1].body).toMatchObject({ reasoning_effort: 'low', top_k: 5, response_format: {} });

  hangs = true;
  server.requests.length = 0;
  await button(page, 'Run').click();
  await expect(page.getByRole('status').filter({ hasText: '2 of 6. 20 tokens in, 4 out.' })).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Cancel').click();
  await expect(page.getByText('Cancelled. What was done is kept.')).toBeVisible();

  await app.stop();
  hangs = false;
  server.requests.length = 0;
  await openApp(study.path);
  await goToTab(page, 'Models', 'Runs');
  await button(page, 'Resume').click();
  await page.getByRole('dialog').getByLabel('Key (never stored)').fill('second-key-123456');
  await page.keyboard.press('Enter');
  await expect(page.getByText('6 of 6 answers, 1 unparsed; 60 tokens in, 12 out.')).toBeVisible();
  expect(server.requests.map(({ headers }) => headers.authorization)).toEqual(
    Array(4).fill('Bearer second-key-123456'),
  );

  await button(page, 'Settings').click();
  await expect(page.getByRole('dialog')).toContainText(/effort low.*structured output.*1 sample an item on 6 items/);
  await page.keyboard.press('Escape');

  await page.getByRole('link', { name: 'Judge', exact: true }).click();
  await nameModel(page, server, 'Judge model');
  await button(page, 'Judge').click();
  await expect(page.getByText('1 of 1 verdict;')).toBeVisible();
  await expect(page.getByRole('row', { name: /scripted \(judge\)/ })).toContainText('1 of 1');
  await expectAccessible(page);
  await server.close();
});

test('a model with no legal move is discarded; a person haggles with one, and is told when it stops', async ({
  page,
  openApp,
}) => {
  test.slow();
  const study = newStudy();
  addTasks(study, [marketTask()]);
  addRater(study, 'p1');
  study.close();
  const server = await startModelServer((_, number) =>
    number === 1 ? toolCall('Open', { message: 'A fine lamp.' }) : { status: 401 },
  );
  await openApp(study.path);
  await goToTab(page, 'Models', 'Runs');
  await page.getByRole('link', { name: 'Play games' }).click();
  await expect(page.getByLabel('What it plays')).toBeVisible();
  await openMore(page);
  await expect(page.getByLabel('Model’s seat')).toBeVisible();
  await page.getByLabel('Only some of the tasks').check();
  await expectAccessible(page);
  const mute = await startModelServer(() => 'I offer 50.');
  await nameModel(page, mute);
  await button(page, 'Play').click();
  await expect(page.getByRole('alert')).toContainText('made no legal move in 1 game');
  await expect(page.getByRole('row', { name: /scripted/ })).toContainText('No legal move');
  await button(page, 'Discard').click();
  await expect(page.getByRole('table', { name: 'Runs' })).toBeHidden();
  await mute.close();

  await page.getByLabel('What it plays').selectOption('As an opponent for people or models');
  await nameModel(page, server);
  await button(page, 'Seat the model').click();
  await expect(page.getByText('On call as an opponent.')).toBeVisible();

  await goToTab(page, 'Collect', 'Games');
  await page.getByLabel('Opponent').selectOption('Model: scripted');
  await openMore(page);
  await page.getByLabel('Practice game first').uncheck();
  await button(page, 'Start this round').click();
  await button(page, 'Start here as p1').click();
  await expect(page.getByText('The other side is a language model.')).toBeVisible();
  await button(page, 'Begin').click();
  await expect(page.getByText('A fine lamp.')).toBeVisible();
  await button(page, 'End turn').click();
  await expect(page.getByText('The language model has stopped answering.')).toBeVisible();
  await button(page, 'Stop waiting: end this game').click();
  await expect(button(page, 'Continue')).toBeVisible();
  await server.close();
});
