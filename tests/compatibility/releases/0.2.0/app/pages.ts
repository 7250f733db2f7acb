// Every page address that this release adds opens a page that works, and shows what it named.
import { expect } from '@playwright/test';
import { outcomeOf } from '../../../support/product.ts';

/** The recorder runs outside the test runner, whose settings would otherwise give this. */
const PATIENCE_MS = 30_000;

/** Each address, with a text that its page shows: the study's own, wherever it has one. */
const addressesIn = ({ raters }) => ({
  'overview?change=job': /judge/i,
  quality: 'Dara',
  'raters?add=1': /name/i,
  [`raters?rater=${raters.Eli}`]: 'Chinese',
  'sample?tab=new': 'quiz',
  'sample?tab=here': 'Dara',
  'sample?tab=packets': 'Gus',
  'sample?tab=room': 'room.invalid',
  'sample?plan=read': 'Calm is easier.',
  'sample?plan=lock': /reason|why/i,
  'oversight?tab=shortfalls': 'moods',
  'disputes?question=tone': /t04|Do as you like/,
  'disputes?tab=remarks': 'Could be read two ways.',
  'games?game=marketplace-shadowing': 'results.json',
  answers: 'rambler',
  summary: 'arbiter',
  'agreement?question=pairs&tab=wins': 'alpha',
  'agreement?question=tone&tab=confusion': 'cold',
  'agreement?question=tone&tab=breakdown&by=topic': /\bwork\b/,
  'agreement?question=moods&tab=rounds': /pilot/i,
  'agreement?question=moods&tab=groups': 'Chinese',
  'baseline?question=moods&tab=groups': 'Chinese',
  'baseline?question=pairs': 'arbiter',
  'audit?new=1': 'arbiter',
  'audit?audit=1&tab=versions': /verdict/,
  'audit?audit=1&tab=family': 'alpha',
  'negotiations?game=marketplace-shadowing': 'stand-in',
});

/** Collects the page's own errors, and those that the server answers it with. */
function watch(page) {
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('response', async (response) => {
    if (response.request().method() !== 'POST') return;
    // A request that the page gives up has no body, and is no fault.
    const body = await response.text().catch(() => '');
    if (body && outcomeOf(body).error) faults.push(`${response.url()}: ${body}`);
  });
  return faults;
}

export async function openPages({ url, origin, owner, room }, known, { browser }) {
  const page = await browser.newPage();
  const faults = watch(page);
  const shown = page.locator('main, dialog[open]');
  async function open(address, text) {
    await page.goto(`${origin}/#/${address}`);
    await expect(shown.filter({ hasText: text }).first(), address).toBeVisible({ timeout: PATIENCE_MS });
  }

  await page.goto(url);
  for (const [address, text] of Object.entries(addressesIn(known))) {
    // A page between the two, so that no text is left from the last.
    await open('backups', /back up|backup/i);
    await open(address, text);
  }

  // Behind a proxy, the room takes requests only from pages at its public address.
  await room.openRoom({ address: '127.0.0.1', port: Number(new URL(known.roomOrigin).port) });
  // A look at the link takes no place, and says how many items a share has.
  const [{ link }] = await owner.describeJoining();
  await page.goto(known.roomOrigin + link.path.replace('{{%PROLIFIC_PID%}}', 'visitor'));
  await expect(page.locator('body')).toContainText(/\b2\b/, { timeout: PATIENCE_MS });
  expect(faults).toEqual([]);
  await page.close();
}
