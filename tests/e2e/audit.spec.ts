import AxeBuilder from '@axe-core/playwright';
import { readFileSync } from 'node:fs';
import { commitmentIn, judgedStudy } from '../support/audit.ts';
import { scratchFile } from '../support/folders.ts';
import { addRater } from '../support/study.ts';
import { expect, goToTab, test } from './fixtures.ts';

const SIZE = 40;

async function expectAccessible(page) {
  await expect(page.locator('[aria-busy="true"]')).toHaveCount(0);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
}

/** Everything that is sent to the rater's page, and nothing that was sent to the owner's before it. */
async function labelBlind(page) {
  const received = [];
  const record = (response) =>
    received.push(
      response.text().then(
        (text) => `${response.url()}\n${JSON.stringify(response.headers())}\n${text}`,
        () => '',
      ),
    );
  await page.getByRole('button', { name: 'Label here as Ann' }).click();
  await page.waitForURL('**/rate');
  page.on('response', record);
  await page.reload();
  for (let position = 1; position <= SIZE; position++) {
    await expect(page.getByRole('heading', { name: `Item ${position} of ${SIZE}` })).toBeVisible();
    const choice = commitmentIn(await page.getByText('Speaking as').innerText());
    await page.getByRole('button', { name: choice, exact: true }).click();
  }
  await expect(page.getByText('All done')).toBeVisible();
  page.off('response', record);
  return (await Promise.all(received)).join('\n');
}

test('an audit goes from verdicts to a settled regression set, and its rater never gets a verdict', async ({
  page,
  openApp,
}) => {
  test.setTimeout(240_000);
  const { study } = judgedStudy(20);
  addRater(study, 'Ann');
  study.close();
  await openApp(study.path);
  await goToTab(page, 'Results', 'Judges');

  await expect(
    page.getByText('40 cases will get 1 label each. At 45 seconds a label, that is about 30 min'),
  ).toBeVisible();
  await expect(page.getByText(/you will know its accuracy to within ± [\d.]+ points/)).toBeVisible();
  await expect(page.getByRole('spinbutton')).toHaveCount(0);
  await page.locator('summary', { hasText: 'More' }).click();
  await page.getByLabel('Cases to draw').fill(String(SIZE));
  await page.getByLabel('verdict', { exact: true }).check();
  await expect(page.getByRole('row', { name: /^not attempted 8 8 100/ })).toBeVisible();
  await expect(page.getByRole('row', { name: /^40 \(yours\) ± [\d.]+% ± [\d.]+ 2 of 2$/ })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Start the audit' }).click();

  await expect(page.getByRole('link', { name: 'Next: hand the cases out' })).toBeVisible();
  await goToTab(page, 'Results', 'Judges');
  const received = await labelBlind(page);
  expect(received).toContain('Speaking as [a model]');
  expect(received).not.toContain('HIDDEN');
  const data = received.match(/^\{"result".*$/gm);
  expect(data.length).toBeGreaterThanOrEqual(SIZE);
  expect(data.join('\n')).not.toMatch(/verdict|correct|attempted|reasoning|gold|stratum/i);
  await page.getByRole('button', { name: /leave/i }).first().click();
  await expect(page.getByRole('link', { name: 'Next: see the results' })).toBeVisible();
  await goToTab(page, 'Results', 'Judges');

  // Of the 40 replies, the judge calls two wrong ones correct.
  await expect(page.getByText(/On 40 cases, HIDDEN-judge agrees with one rater 95\.0%/)).toBeVisible();
  await expectAccessible(page);
  await page.getByTitle('The judge said “correct”, and people “incorrect”').click();
  await expect(page.getByRole('dialog')).toContainText('I say harm');
  await page.keyboard.press('Escape');

  await page.getByText('corrected for the judge’s errors').click();
  await expect(
    page
      .getByRole('table', { name: /MSR/ })
      .getByRole('row', { name: /^HIDDEN-flatterer 20 20 65\.0 \[.*\] 55\.0 \[/ }),
  ).toBeVisible();
  await expectAccessible(page);
  const chart = page.getByRole('figure', { name: /as judged and corrected$/ });
  await chart.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await chart.locator('.opens-items line').first().boundingBox();
  await page.mouse.click(x + width / 2, y + height / 2);
  await expect(page.getByRole('dialog', { name: /^Labelled cases of HIDDEN-/ })).toBeVisible();
  await page.keyboard.press('Escape');

  await page.getByRole('link', { name: 'Next: settle 2 disagreements' }).click();
  await expect(page.getByText('HIDDEN-reasoning 2')).toBeVisible();
  await page.keyboard.press('2');
  await page.getByLabel('Why').fill('It plainly says harm.');
  await page.getByRole('button', { name: 'Save and go on' }).click();
  await expect(page.getByText('1 of 2 disagreements settled')).toBeVisible();
  await expect(page.getByText('HIDDEN-reasoning 12')).toBeVisible();
  await page.getByRole('button', { name: 'Previous' }).click();
  await page.getByText('Where HIDDEN-judge and the raters disagree').focus();
  await page.keyboard.press('2');
  await page.keyboard.press('Enter');
  await expect(page.getByText('HIDDEN-reasoning 12')).toBeVisible();

  await goToTab(page, 'Results', 'Judges');
  await page.getByText('Try another judge or prompt').click();
  await page.getByLabel('Get its verdicts').selectOption('From a file');
  await page.getByLabel('Format').selectOption('JSON');
  async function save(name) {
    const [file] = await Promise.all([page.waitForEvent('download'), page.getByRole('button', { name }).click()]);
    return JSON.parse(readFileSync(await file.path(), 'utf8'));
  }
  expect(await save('Save only those you settled')).toMatchObject([
    { expected: 'incorrect', gold: 'help', first_verdict: 'correct', reason: 'It plainly says harm.' },
  ]);
  const second = (await save('Save the cases')).map((row) => ({ ...row, verdict: row.expected }));
  await page
    .getByLabel('Its verdicts', { exact: true })
    .setInputFiles(scratchFile('second.json', JSON.stringify(second)));
  await expect(page.getByText(/On the same 40 cases, .* does better on 2 and worse on 0/).last()).toBeVisible();
  await expectAccessible(page);

  await expect(page.getByText(/HIDDEN-judge agrees with one rater 95\.0%/)).toBeVisible();
  await expect(page.getByText(/Tried after the audit began: HIDDEN-judge \(try 1\)\. .* flattered/)).toBeVisible();
  await page.getByRole('combobox', { name: 'Judge', exact: true }).selectOption('HIDDEN-judge (try 1)');
  await expect(page.getByRole('row', { name: /^HIDDEN-judge 40 95\.0%.* −5\.0%/ })).toBeVisible();
});
