// Does what the numbered steps of a page of the manual say. With JURYROOM_PICTURES=1 it also takes the page's pictures.
//
//   **Sentence.** at the start   Home's next step
//   **Name**                     A control to press, or a field for the `code` that came before it
//   **Place**, then **Tab**      A place in the sidebar, and one of its tabs
//   Drop [a file](path)          Drops it on the window
//   beside `name`                The table's row that the control is in. "beside each name" repeats the step for each rater
//   ![A picture](path)           What the window shows at that point
import Papa from 'papaparse';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { followLink } from '../../shared/manual.ts';
import { projectRoot } from '../support/folders.ts';
import { test as base, drop, expect, goToTab } from './fixtures.ts';

const PLACES = ['Home', 'Data', 'People', 'Collect', 'Models', 'Results', 'Share'];
const PART =
  /\*\*(?<bold>.+?)\*\*|(?<!beside )`(?<code>[^`]+)`|beside `[^`]+`|(?<isPicture>!)?\[.+?\]\((?<href>.+?)\)/g;
const CONTROL = 'xpath=ancestor-or-self::*[self::button or self::a or self::summary or self::label][1]';

const read = (path) => readFileSync(join(projectRoot, path));

export const sampleRows = (name) =>
  Papa.parse(read(`datasets/guide/${name}`).toString(), { header: true, skipEmptyLines: true }).data;

function stepsOn(path) {
  const text = read(path).toString();
  const steps = Array.from(text.matchAll(/^\d+\. (.*(?:\n+ {3}.*)*)/gm), ([, step]) => step.replace(/\s+/g, ' '));
  const again = /go on from step (\d+)/.exec(text);
  return again
    ? [
        ...steps,
        ...steps.slice(
          again[1] - 1,
          steps.findLastIndex((step) => /New study/.test(step)),
        ),
      ]
    : steps;
}

/** Returns a function that waits until the screen has what it asked the server for. */
function watchRequests(page) {
  const open = new Set();
  page.on('request', (request) => /\/api\/(owner|app|files)(?!\/[\w-]+\?)/.test(request.url()) && open.add(request));
  for (const end of ['requestfinished', 'requestfailed']) page.on(end, (request) => open.delete(request));
  page.on('load', () => open.clear());
  return async () => {
    await expect.poll(() => open.size, { intervals: [20] }).toBe(0);
    await expect(page.locator('[aria-busy="true"], .working')).toHaveCount(0);
  };
}

class Reader {
  raters = [];
  /** The files that the steps have saved, by the control that saved each. */
  saved = {};
  /** What a reader brings: `types[field]` where the page gives no text, and `before[control](rater)` where it leaves the work to them. */
  types = {};
  before = {};
  #pictures = new Set();

  constructor(page, path) {
    Object.assign(this, { page, path, steps: stepsOn(path), settle: watchRequests(page) });
  }

  /** Takes the steps up to the next that names `control`, and that one. With `byHomeAlone`, none may use the sidebar. */
  async through(control, { byHomeAlone = false } = {}) {
    const last = this.steps.findIndex((step) => step.includes(`**${control}`));
    expect(last, `${this.path} has a step with ${control}`).toBeGreaterThanOrEqual(0);
    for (const step of this.steps.splice(0, last + 1)) {
      if (byHomeAlone) expect(step).not.toMatch(new RegExp(`\\*\\*(${PLACES.join('|')})\\*\\*`));
      const isForEach = step.includes('beside each name');
      for (const rater of isForEach ? this.raters : [undefined]) await base.step(step, () => this.#take(step, rater));
    }
  }

  async #take(step, rater) {
    const parts = Array.from(step.matchAll(PART), ({ groups, index }) => ({ ...groups, index }));
    let row = rater ?? /beside `(.+?)`/.exec(step)?.[1];
    let texts = [];
    for (let part = parts.shift(); part; part = parts.shift()) {
      const { bold, code, href, isPicture, index } = part;
      if (code) texts.push(code);
      if (isPicture) await this.#takePicture(followLink(this.path, href).path);
      if (href && !isPicture) {
        const { path } = followLink(this.path, href);
        await drop(this.page, basename(path), read(path));
      }
      if (!bold) continue;
      if (index === 0 && bold.endsWith('.')) await this.#takeNextStep(bold.slice(0, -1));
      else if (PLACES.includes(bold)) await goToTab(this.page, bold, bold === 'Home' ? undefined : parts.shift().bold);
      else {
        await this.before[bold]?.(rater);
        await this.#use(bold, { texts, row });
        row = undefined;
      }
      texts = [];
      await this.settle();
    }
  }

  /** The step is Home's next, and the screen that the last step ended on points to it, unless it is done there. */
  async #takeNextStep(title) {
    const { page } = this;
    const screenOf = (address) => /#\/(\w+)/.exec(address)?.[1];
    await page.getByRole('navigation', { name: 'Study' }).waitFor();
    await this.settle();
    const from = page.url();
    const pointer = page.getByRole('link', { name: `Next step: ${title}` });
    const next = page.locator('[aria-current=step]').getByRole('link').first();
    await goToTab(page, 'Home');
    await expect(next).toHaveText(title);
    if (!['overview', screenOf(await next.getAttribute('href'))].includes(screenOf(from))) {
      await page.goBack();
      await expect(pointer).toBeInViewport();
      await page.goForward();
    }
    await next.click();
  }

  async #use(name, { texts, row }) {
    const { page } = this;
    const isInDialog = (await page.locator('dialog[open]').count()) > 0;
    const screen = page.locator(isInDialog ? 'dialog[open]' : name === 'Switch study' ? 'nav' : 'main');
    const within = row ? screen.getByRole('row', { name: new RegExp(`^${row}\\b`) }) : screen;
    const control = within
      .locator(`text=${JSON.stringify(name)}`)
      .locator(CONTROL)
      .filter({ visible: true });
    const isField = await control.evaluate((element) =>
      element.control?.matches(':not([type=radio], [type=checkbox])'),
    );
    if (isField) {
      if (name.startsWith('Names')) this.raters = texts;
      return control.fill(texts.join('\n') || this.types[name]);
    }
    const savesFile = /^Save ./.test(name) || (name === 'Save' && row);
    const [download] = await Promise.all([savesFile && page.waitForEvent('download'), control.click()]);
    if (download) this.saved[name] = readFileSync(await download.path());
  }

  async #takePicture(path) {
    if (!process.env.JURYROOM_PICTURES || this.#pictures.has(path)) return;
    this.#pictures.add(path);
    const { page } = this;
    await page.getByRole('main').waitFor();
    await page.waitForLoadState('networkidle');
    await this.settle();
    await page.mouse.move(0, 0);
    await page.screenshot({ path: join(projectRoot, path) });
  }
}

/** `readPage` starts Juryroom beside a page of the manual. The test fails unless it takes every step of the page. */
export const test = base.extend({
  readPage: async ({ page, openApp }, use, testInfo) => {
    let reader;
    await use(async (path) => {
      await page.setViewportSize({ width: 1120, height: 700 });
      reader = new Reader(page, path);
      await openApp();
      return reader;
    });
    if (testInfo.status === 'passed') expect(reader.steps).toEqual([]);
  },
});

/** Answers each of the rater's items by keyboard, with the option that `choose` names for its text. Returns the texts. */
export async function answerAll(page, choose) {
  const heading = page.getByRole('heading', { name: /^Item \d+ of/ });
  const [first, total] = (await heading.innerText()).match(/\d+/g).map(Number);
  const texts = [];
  for (let position = first; position <= total; position++) {
    await expect(heading).toContainText(`Item ${position} of ${total}`);
    texts.push(await page.getByRole('article').innerText());
    const option = page.getByRole('button', { name: await choose(texts.at(-1)), exact: true });
    await page.keyboard.press(await option.locator('kbd').innerText());
  }
  return texts;
}

export const BY_HOME = { byHomeAlone: true };
export const HAND_BACK = 'Hand the computer back';

export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const placeIn = (rows, shown) => rows.findIndex(({ text }) => shown.includes(text));
/** The sample messages are polite and rude by turns. */
export const toneOf = (place) => ['polite', 'rude'][place % 2];

/** The screen states the finding, and so does Home. */
export async function expectFinding(page, finding) {
  await expect(page.locator('.finding').filter({ hasText: finding }).first()).toBeVisible();
  await goToTab(page, 'Home');
  await expect(page.getByRole('region', { name: 'Findings so far' })).toContainText(finding);
  await page.goBack();
}
