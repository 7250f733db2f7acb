// The README and each job's guide, from an empty study to a finding. Home's next step alone leads the way.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { projectRoot } from '../support/folders.ts';
import { drop, expect, goToTab, pointAt } from './fixtures.ts';
import {
  answerAll,
  button,
  BY_HOME,
  expectFinding,
  HAND_BACK,
  placeIn,
  sampleRows,
  test,
  toneOf,
} from './guide-reader.ts';

test('the README leads to a first result on files of one’s own', async ({ page, readPage }) => {
  const reader = await readPage('README.md');
  const table = (header, row) => [header, ...[0, 1, 2, 3].map(row)].join('\n');
  reader.types = {
    Name: 'Tone',
    'Wording of the question': 'What is the tone?',
    'Options, one a line': 'polite\nrude',
  };
  reader.before.Import = async () => {
    await drop(
      page,
      'tone.csv',
      table('ref,what happened,gold', (at) => `r${at},Reply ${at},${toneOf(at)}`),
    );
    await pointAt(page, 'ref', 'The item’s id');
    await pointAt(page, 'what happened', 'The story');
    await expect(page.getByRole('region', { name: 'tone.csv' })).toContainText('4 kept');
  };
  await reader.through('Import the items', BY_HOME);
  reader.before.Import = () =>
    drop(
      page,
      'model.csv',
      table('item,model,label', (at) => `r${at},meek,polite`),
    );
  reader.before[HAND_BACK] = () => answerAll(page, (shown) => toneOf(/Reply (\d)/.exec(shown)[1]));
  await reader.through('See how the models compare', BY_HOME);
  // The rater has all four right, and the model two.
  await expectFinding(page, /100(\.0)?\D.*meek.*50(\.0)?\D/);
});

test('a human baseline', async ({ page, readPage }) => {
  // R right, W wrong, A can't tell; one letter for each story. The model's are in stories-model.csv.
  const [people, model] = [{ first: 'RRRWRA', second: 'RRWWWA', third: 'RWRRAR' }, 'RWWRAR'];
  const stories = sampleRows('stories.csv');
  const orders = new Set();
  const reader = await readPage('docs/guide/baseline.md');
  reader.before[HAND_BACK] = async (rater) => {
    const texts = await answerAll(page, (shown) => {
      const { gold, option_1, option_2 } = stories[placeIn(stories, shown)];
      return { R: gold, W: gold === option_1 ? option_2 : option_1, A: 'Can’t tell' }[
        people[rater][placeIn(stories, shown)]
      ];
    });
    orders.add(texts.join());
  };
  await reader.through('See how the models compare', BY_HOME);
  expect(orders.size).toBeGreaterThan(1);

  // The majority is right three times and wrong once, ties once and cannot tell once.
  const msr = (right, abstained, scored) => (100 * (right + 0.75 * abstained)) / scored;
  const msrOf = (marks) => msr(marks.match(/R/g).length, marks.match(/A/g).length, marks.length);
  const row = (name) => page.getByRole('table', { name: 'Baseline', exact: true }).getByRole('row', { name });
  await expect(row('Human majority')).toContainText(msr(3, 2, 6).toFixed(1));
  await expect(row('Average person')).toContainText(msrOf(Object.values(people).join('')).toFixed(1));
  await expect(row('stand-in')).toContainText(msrOf(model).toFixed(1));
  await expect(row('stand-in')).toContainText(`−${(msr(3, 2, 6) - msrOf(model)).toFixed(1)}`);

  // Story by story the votes are RRR, RRW, RWR, WWR, RWA and AAR. The pairs that agree are 3, 1, 1, 1, 0 and 1, of 3.
  await goToTab(page, 'Results', 'Agreement');
  await expect(page.getByRole('main')).toContainText(`${((100 * 7) / 18).toFixed(1)}%`);
});

test('a judge audit, of pairs and of single texts', async ({ page, readPage }) => {
  test.slow();
  const main = page.getByRole('main');
  // alder-large writes the better text on 7 of 12. On the last two the judge takes whichever text is shown first.
  const better = sampleRows('pairs.csv').map((pair) => (pair.verdict === 'A' ? pair.answer_a : pair.answer_b));
  const reader = await readPage('docs/guide/judge-audit.md');
  reader.before.Import = () =>
    expect(page.getByRole('group', { name: 'What raters will see' })).toContainText(better[0]);
  reader.before[HAND_BACK] = () =>
    answerAll(page, async () => {
      const first = await page.getByRole('article').getByRole('group', { name: 'Text A' }).innerText();
      return better.some((text) => first.includes(text)) ? 'Text A' : 'Text B';
    });
  await reader.through('See how good the judge is', BY_HOME);
  await expectFinding(page, /same verdict on 83\.3% of 12 pairs/);
  await expectFinding(page, /on 12 pairs, the win rate of alder-large against birch-large is 58\.3%/);

  // The judge's 24 verdicts give 16 to alder-large.
  await expect(main).toContainText('its own family’s text (alder-large) 66.7% of the time');
  await page.getByText('Which writers are of a judge’s own family').click();
  await page.getByRole('checkbox', { name: 'alder-large' }).uncheck();
  await page.getByRole('checkbox', { name: 'birch-large' }).check();
  await button(page, 'Save this family').click();
  await expect(main).toContainText('its own family’s text (birch-large) 33.3% of the time');

  // This judge is wrong on two of ten.
  const verdicts = sampleRows('verdicts.csv');
  reader.before = { [HAND_BACK]: () => answerAll(page, (shown) => toneOf(placeIn(verdicts, shown))) };
  await reader.through('Have the cases labelled', BY_HOME);
  await expect(page.getByRole('link', { name: 'see the results' })).toBeInViewport();
  await reader.through('See how good the judge is', BY_HOME);
  await expectFinding(page, /stand-in.*80(\.0)?%/);
});

test('people playing, by shadowing and in a whole game', async ({ page, readPage }) => {
  test.slow();
  const reader = await readPage('docs/guide/playing.md');
  reader.before[HAND_BACK] = async () => {
    const next = button(page, new RegExp(`^(Begin|Show the next turn|Continue|${HAND_BACK})$`));
    for (let name; (name = await next.innerText()) !== HAND_BACK;) {
      await next.press('Enter');
      await expect(button(page, name)).toBeHidden();
      if (name === 'Continue') continue;
      await page.getByLabel('Your price').fill('300');
      await page.getByLabel('Your price').press('Enter');
      await expect(page.getByRole('log')).toContainText('$300');
      await button(page, 'End turn').press('Enter');
    }
  };
  await reader.through('See how people scored', BY_HOME);
  // $300 is below every limit, and never a large concession. On two of the five tasks the model took the listed price.
  await expectFinding(page, /1 person passed 100% .* stand-in passed 60%.*gap \+40 points/);

  // This way through the tree reaches the protagonist's goal.
  const tree = join(projectRoot, 'datasets', 'world-trees', '[1,1]_en_example_100.json');
  const choices = JSON.parse(readFileSync(tree, 'utf8')).interactive_plot.flatMap((node) => node.choices);
  reader.before[HAND_BACK] = async () => {
    for (const id of [1, 3, 7]) {
      await page.getByRole('radio', { name: choices.find(({ cid }) => cid === id).content.content }).check();
      await page.getByRole('button', { name: 'Confirm' }).click();
    }
    await button(page, 'Continue').click();
  };
  await reader.through('See how people scored', BY_HOME);
  await expectFinding(page, /one person scores 100\.0/);
});
