import { chromium } from '@playwright/test';
import { copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { listBackups } from '../../main/store/backups.ts';
import { listItemHeads } from '../../main/store/items.ts';
import { linkOf } from '../../main/store/raters.ts';
import { listSets } from '../../main/store/sets.ts';
import { withStudy } from '../../main/store/study-file.ts';
import { findWholeChromium } from '../../scripts/setup/browser.js';
import { launch } from '../support/cli.ts';
import { connect } from '../support/http.ts';
import { addRater, assign } from '../support/study.ts';
import { generateItems } from './generate.ts';

export const FRAME_MS = 1000 / 60;

export const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];

/** Serves a copy of the study with one more rater, who has an item of every family to do. */
export async function withRaterServed({ study: generate, folder }, work) {
  const path = join(folder, 'served.jury');
  copyFileSync(generate(), path);
  const { link, items } = await withStudy(path, (study) => {
    const heads = listItemHeads(study, listSets(study)[0].id);
    const rater = addRater(study, 'timed');
    study.write(() =>
      assign(
        study,
        [rater],
        heads.filter((_, at) => at % 18 === 0).map(({ id }) => id),
      ),
    );
    return { link: linkOf(study, rater.id), items: heads.length };
  });
  const server = await launch(['serve', path]);
  try {
    const api = await connect(server);
    while (listBackups(path).length === 0) await sleep(100); // Opening starts one.
    return { size: `${items.toLocaleString('en-US')} items`, ...(await work({ server, link, api })) };
  } finally {
    await server.stop();
    rmSync(`${path}.backups`, { recursive: true, force: true });
  }
}

/** From each key press to the frame after the next item is in the page, by the page's own clock. */
export async function timeKeyPresses({ server, link }, keepGoing) {
  const browser = await chromium.launch({ executablePath: findWholeChromium() });
  try {
    const page = await browser.newPage();
    await page.goto(`${server.origin}/rate#${link}`);
    await page.getByRole('article').waitFor();
    await page.evaluate(() => {
      let pressedAt;
      addEventListener('keydown', (event) => (pressedAt = event.timeStamp), true);
      const afterPaint = () =>
        requestAnimationFrame(() => setTimeout(() => globalThis.painted(performance.now() - pressedAt)));
      new MutationObserver(afterPaint).observe(document.querySelector('h1'), {
        subtree: true,
        childList: true,
        characterData: true,
      });
    });
    const times = [];
    while (keepGoing(times.length)) {
      await page.evaluate(() => void (globalThis.next = new Promise((resolve) => (globalThis.painted = resolve))));
      await page.keyboard.press('1');
      times.push(await page.evaluate(() => globalThis.next));
      await page.waitForTimeout(30);
    }
    return times;
  } finally {
    await browser.close();
  }
}

/** A table of other items, each with the answers of 12 models. */
export function writeModelAnswers(folder, scale) {
  const [items, answers] = [['id,text,options,gold,template,simulation'], ['item,model,label']];
  for (const [at, { options, gold, cluster, family }] of generateItems(scale).entries()) {
    items.push(`other-${at},Story ${at},${options.join('|')},${gold},${cluster},${family}`);
    for (let model = 0; model < 12; model++)
      answers.push(`other-${at},other model ${model},${options[(at + model) % 2]}`);
  }
  return Object.entries({ 'other.csv': items, 'other-answers.csv': answers }).map(([name, lines]) => {
    writeFileSync(join(folder, name), lines.join('\n'));
    return { name, path: join(folder, name) };
  });
}

export async function uploadAll({ upload }, files) {
  return Promise.all(
    files.map(async ({ name, path }) => ({ upload: await upload(name, readFileSync(path)), settings: {} })),
  );
}

/** Linux only: `VmRSS` is what a process holds now, and `VmHWM` the most that it has held. */
export const megabytesOf = (pid, field) =>
  Number(new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024;
