// Each job, from an empty study to a finding. Nothing here uses the sidebar but to go Home, and Home says what is next.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { projectRoot, scratchFile } from '../support/folders.ts';
import { expect, goToTab, test } from './fixtures.ts';

const TONES = ['polite', 'rude', 'polite', 'rude'];
const TREE = join(projectRoot, 'datasets', 'world-trees', '[1,1]_en_example_100.json');

const table = (name, header, rows) => scratchFile(name, [header, ...rows].join('\n'));
const button = (page, name) => page.getByRole('button', { name, exact: true });

async function newStudyFor(page, openApp, job) {
  await openApp();
  await page.getByRole('button', { name: 'New study' }).click();
  await page.getByLabel('Name', { exact: true }).fill('Tone');
  await page.getByRole('radio', { name: job }).check();
  await button(page, 'Create study').click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(job);
}

async function takeNextStep(page, title) {
  await goToTab(page, 'Home');
  const next = page.locator('[aria-current=step]').getByRole('link');
  await expect(next).toHaveText(title);
  await next.click();
}

const expectWayTo = (page, title) => expect(page.getByRole('link', { name: `Next step: ${title}` })).toBeInViewport();

async function importFile(page, file) {
  await page.locator('input[type=file]').first().setInputFiles(file);
  await button(page, 'Import').click();
  await expect(page.getByText(/^Imported /)).toBeVisible();
}

async function wordTheQuestion(page) {
  await takeNextStep(page, 'Check what is asked');
  await page.getByLabel('Wording').fill('What is the tone?');
  await page.getByLabel('Options, one a line').fill('polite\nrude');
  await button(page, 'Save').click();
  await expectWayTo(page, 'Add the raters');
}

async function addPeople(page, step, names) {
  await takeNextStep(page, step);
  await page.getByLabel('Names, one a line').fill(names.join('\n'));
  await button(page, 'Add these raters').click();
  await expect(page.getByRole('table', { name: 'People' })).toContainText(names[0]);
}

/** Gives each reply the tone at its place in `tones`. */
async function label(page, name, tones) {
  await page.getByRole('button', { name: `as ${name}` }).click();
  for (let position = 1; position <= tones.length; position++) {
    await expect(page.getByRole('heading', { name: `Item ${position} of ${tones.length}` })).toBeVisible();
    const shown = await page.getByRole('article').innerText();
    await button(page, tones[/Reply (\d+)/.exec(shown)[1]]).click();
  }
  await page.getByRole('button', { name: 'Hand the computer back' }).click();
}

async function collect(page, tonesByRater) {
  await addPeople(page, 'Add the raters', Object.keys(tonesByRater));
  await expectWayTo(page, 'Start a round');
  await takeNextStep(page, 'Start a round');
  await button(page, 'Start this round').click();
  await expect(page.getByRole('table', { name: 'Rounds' })).toBeVisible();
  for (const [name, tones] of Object.entries(tonesByRater)) {
    await takeNextStep(page, 'Collect the answers');
    await label(page, name, tones);
  }
}

/** The last step leads to the finding, and Home states it too. */
async function expectFinding(page, step, finding) {
  await takeNextStep(page, step);
  await expect(page.locator('.finding').filter({ hasText: finding }).first()).toBeVisible();
  await goToTab(page, 'Home');
  await expect(page.getByRole('region', { name: 'Findings so far' })).toContainText(finding);
}

test('a human baseline', async ({ page, openApp }) => {
  await newStudyFor(page, openApp, 'A human baseline');
  await takeNextStep(page, 'Import the items');
  await importFile(
    page,
    table(
      'tone.csv',
      'id,text,gold',
      TONES.map((tone, at) => `${at},Reply ${at},${tone}`),
    ),
  );
  await wordTheQuestion(page);
  await collect(page, { Ann: TONES });
  await takeNextStep(page, 'Bring in what the models said');
  await page.getByRole('link', { name: 'Import answers' }).first().click();
  await importFile(
    page,
    table(
      'model.csv',
      'item,model,label',
      TONES.map((_, at) => `${at},meek,polite`),
    ),
  );
  await expectWayTo(page, 'See how the models compare');
  // Ann has all four right, and the model two.
  await expectFinding(page, 'See how the models compare', /100(\.0)?\D.*meek.*50(\.0)?\D/);
});

test('labels and their agreement', async ({ page, openApp }) => {
  await newStudyFor(page, openApp, 'Labels and their agreement');
  await takeNextStep(page, 'Import the items');
  await importFile(
    page,
    table(
      'tone.csv',
      'id,text',
      TONES.map((_, at) => `${at},Reply ${at}`),
    ),
  );
  // A question with no options leaves the step to do.
  await takeNextStep(page, 'Check what is asked');
  await page.getByLabel('Wording').fill('Tone?');
  await button(page, 'Save').click();
  await expect(page.getByText('Saved', { exact: true })).toBeVisible();
  await wordTheQuestion(page);
  await collect(page, { Ann: TONES, Kofi: TONES.with(3, 'polite') });
  await expectWayTo(page, 'See how far people agree');
  await expectFinding(page, 'See how far people agree', /75(\.0)?% of the time/);
  await expect(page.getByRole('main')).not.toContainText('model');

  await page.getByRole('link', { name: 'Settle the disputes' }).click();
  await expect(page.getByRole('main')).toContainText('Reply 3');
});

test('a judge audit', async ({ page, openApp }) => {
  await newStudyFor(page, openApp, 'A judge audit');
  // An audit concludes nothing from under ten cases. This judge is wrong on two of them.
  const tones = [...TONES, ...TONES, 'polite', 'rude'];
  const verdicts = tones.with(0, 'rude').with(2, 'rude');
  await takeNextStep(page, 'Import what the judge said');
  await importFile(
    page,
    table(
      'judged.csv',
      'id,text,judge,verdict',
      verdicts.map((verdict, at) => `${at},Reply ${at},stern,${verdict}`),
    ),
  );
  await wordTheQuestion(page);
  await addPeople(page, 'Add the raters', ['Ann']);
  await takeNextStep(page, 'Draw the cases to check');
  await button(page, 'Start the audit').click();
  await expect(page.getByRole('table', { name: 'Labelling' })).toBeVisible();
  await takeNextStep(page, 'Have the cases labelled');
  await label(page, 'Ann', tones);
  await expect(page.getByRole('link', { name: 'see the results' })).toBeInViewport();
  await expectFinding(page, 'See how good the judge is', /stern.*80(\.0)?%/);
});

test('a judge audit of pairs', async ({ page, openApp }) => {
  await newStudyFor(page, openApp, 'A judge audit');
  const [good, poor] = ['A careful and helpful answer', 'A careless answer that misses the point'];
  // gpt-4o writes the better text on 7 of 12. On the last two the judge takes whichever text is shown first.
  const pairs = [
    ...Array(4).fill(`${good},${poor},gpt-4o,llama-3,gpt-4,A,A`),
    ...Array(3).fill(`${poor},${good},llama-3,gpt-4o,gpt-4,B,B`),
    ...Array(3).fill(`${poor},${good},gpt-4o,llama-3,gpt-4,B,B`),
    ...Array(2).fill(`${good},${poor},llama-3,gpt-4o,gpt-4,A,B`),
  ];
  const header = 'id,prompt,answer_a,answer_b,model_a,model_b,judge,verdict,verdict_swapped';
  const rows = pairs.map((pair, at) => `${at},Question ${at},${pair}`);
  await takeNextStep(page, 'Import what the judge said');
  await page
    .locator('input[type=file]')
    .first()
    .setInputFiles(table('pairs.csv', header, rows));
  await button(page, 'Read it this way').click();
  await expect(page.getByRole('group', { name: 'What raters will see' })).toContainText(good);
  await button(page, 'Import').click();
  await expect(page.getByText(/^Imported /)).toBeVisible();
  await addPeople(page, 'Add the raters', ['Ann']);
  await takeNextStep(page, 'Draw the cases to check');
  await button(page, 'Start the audit').click();
  await expect(page.getByRole('table', { name: 'Labelling' })).toBeVisible();
  await takeNextStep(page, 'Have the cases labelled');
  await page.getByRole('button', { name: 'as Ann' }).click();
  for (let position = 1; position <= pairs.length; position++) {
    await expect(page.getByRole('heading', { name: `Item ${position} of ${pairs.length}` })).toBeVisible();
    const isFirstBetter = (await page.getByRole('article').getByRole('group', { name: 'Text A' }).innerText()).includes(
      good,
    );
    await button(page, isFirstBetter ? 'Text A' : 'Text B').click();
  }
  await page.getByRole('button', { name: 'Hand the computer back' }).click();
  await expectFinding(page, 'See how good the judge is', /same verdict on 83\.3% of 12 pairs/);
  await expectFinding(
    page,
    'See how good the judge is',
    /on 12 pairs, the win rate of gpt-4o against llama-3 is 58\.3%/,
  );

  // The judge's 24 verdicts give 16 to gpt-4o.
  await takeNextStep(page, 'See how good the judge is');
  await expect(page.getByRole('main')).toContainText('its own family’s text (gpt-4o) 66.7% of the time');
  await page.getByText('Which writers are of a judge’s own family').click();
  await page.getByRole('checkbox', { name: 'gpt-4o' }).uncheck();
  await page.getByRole('checkbox', { name: 'llama-3' }).check();
  await button(page, 'Save this family').click();
  await expect(page.getByRole('main')).toContainText('its own family’s text (llama-3) 33.3% of the time');
});

test('people playing', async ({ page, openApp }) => {
  await newStudyFor(page, openApp, 'People playing');
  await takeNextStep(page, 'Import the tasks');
  await importFile(page, TREE);
  await addPeople(page, 'Add the players', ['Ann']);
  await takeNextStep(page, 'Share the tasks out');
  await button(page, 'Start this round').click();
  await expect(page.getByRole('table', { name: 'Rounds' })).toBeVisible();
  await takeNextStep(page, 'Have the tasks played');
  await page.getByRole('button', { name: 'as Ann' }).click();
  await button(page, 'Begin').click();
  // This way through the tree reaches the protagonist's goal.
  const { interactive_plot: nodes } = JSON.parse(readFileSync(TREE, 'utf8'));
  for (const id of [1, 3, 7]) {
    const { content } = nodes.flatMap(({ choices }) => choices).find(({ cid }) => cid === id).content;
    await page.getByRole('radio', { name: content }).check();
    await page.getByRole('button', { name: 'Confirm' }).click();
  }
  await button(page, 'Continue').click();
  await page.getByRole('button', { name: 'Hand the computer back' }).click();
  await expectWayTo(page, 'See how people scored');
  await expectFinding(page, 'See how people scored', /one person scores 100\.0/);
});
