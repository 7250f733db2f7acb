import AxeBuilder from '@axe-core/playwright';
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { editSet } from '../../main/features/items/edit-set.ts';
import { getSet } from '../../main/store/sets.ts';
import { withStudy } from '../../main/store/study-file.ts';
import { choiceQuestion } from '../../shared/nouns/question.ts';
import { packetForAnn, studyForAnn } from '../support/rater-pages.ts';
import { expect, test } from './fixtures.ts';

const WRITTEN = String.raw`## Working

It costs $5 and $10, so \(x' = 50\%\) and $\pmb{y} = 5% + \mathscr{L}$, though \(\phantom{unseen}\) and \(\nonsense\).

\[
\frac{a}{b} = \begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}
\]

| Left | Right |
|:--|--:|
| one | two |

~~~python
def f(): return "a line of code that is far too long to fit on the screen of a phone"
~~~

<img src="/leak"> ![chart](/leak.png) [docs](https://example.com/docs)`;

async function pairStudy(markdown) {
  const blocks = [
    { kind: 'prose', text: 'Work it out.' },
    { kind: 'pair', texts: [WRITTEN, 'No.'] },
  ];
  const questions = [{ ...choiceQuestion({ options: ['1', '2', '0'] }), pair: true }];
  const { path } = studyForAnn({ items: [{ blocks }], questions, atDesk: true });
  await withStudy(path, (study) => editSet(study, { ...getSet(study, 1), markdown }));
  return path;
}

async function checkFormatted(page) {
  const text = page.getByRole('article');
  await expect(text.locator('math')).toHaveCount(3);
  await expect(text.getByRole('cell')).toHaveText(['one', 'two']);
  for (const kept of [
    '$5 and $10',
    '5%+',
    'unseen',
    'nonsense',
    '<img src="/leak"> ![chart](/leak.png)',
    'example.com/docs',
  ])
    await expect(text).toContainText(kept);
  await expect(text.locator('a, img')).toHaveCount(0);
  await page.keyboard.press('r');
  expect(await text.textContent()).toContain(WRITTEN);
  await page.keyboard.press('r');
  await expect(text.locator('math')).toHaveCount(3);
}

const boxesOf = (page) =>
  Promise.all(['Text A', 'Text B'].map((name) => page.getByRole('group', { name }).boundingBox()));

test('a formatted pair is side by side at the desk, and stacked in a packet on a phone', async ({ page, openApp }) => {
  const path = await pairStudy(true);
  const file = packetForAnn(path);
  const [requests, errors] = [[], []];
  page.on('request', (request) => requests.push(request.url()));
  page.on('console', (message) => /Content Security/.test(message.text()) && errors.push(message.text()));

  await openApp(path);
  await checkFormatted(page);
  const [left, right] = await boxesOf(page);
  expect([right.y, right.x > left.x + left.width]).toEqual([left.y, true]);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  expect(requests.filter((url) => /leak|example/.test(url))).toEqual([]);

  await page.goto('about:blank');
  requests.length = 0;
  await page.setViewportSize({ width: 375, height: 700 });
  await page.goto(pathToFileURL(file).href);
  await checkFormatted(page);
  const [upper, lower] = await boxesOf(page);
  expect([lower.x, lower.y > upper.y + upper.height]).toEqual([upper.x, true]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  await page.keyboard.press('3');
  await expect(page.getByText('Item 1: Tie')).toBeVisible();
  expect([requests.filter((url) => !url.startsWith('data:')), errors]).toEqual([[pathToFileURL(file).href], []]);

  // Only a packet that needs the renderer holds it, with its licences.
  const [formatted, plain] = [file, packetForAnn(await pairStudy(false))].map((each) => readFileSync(each, 'utf8'));
  for (const name of ['temml', 'react-markdown', 'highlight.js'])
    expect([formatted, plain].map((html) => html.includes(`Package: ${name}\n`))).toEqual([true, false]);
  expect(plain.length).toBeLessThan(formatted.length / 1.8);
});
