// The release's study, its new page addresses and its new routes. They share one server, to save time.
import { expect } from '@playwright/test';
import Sqlite from 'better-sqlite3';
import { copyFileSync } from 'node:fs';
import { freePort } from '../../../support/product.ts';
import { askModels, changeRounds, editAndRestore, saveSettings, takeParticipants } from '../app/changes.ts';
import { openPages } from '../app/pages.ts';
import { forecastAndShare, readPairs, readScores, readStanding } from '../app/results.ts';
import { mergeBallots, pinStudy } from '../app/study.ts';
import { idsByName } from '../lookups.ts';

/** In this order: the first ones find the study as it was released. */
const READING = [pinStudy, readStanding, readScores, readPairs, forecastAndShare, openPages];
const CHANGING = [mergeBallots, askModels, saveSettings, takeParticipants, changeRounds, editAndRestore];

export default async function app(product) {
  copyFileSync(product.path('study.jury'), product.path('as-released.jury'));
  const port = await freePort();
  // The room listens on loopback. Nothing is sent to the public address.
  const served = await product.serve(`serve study.jury --public-url https://room.invalid --port ${port}`);
  const roomOrigin = `http://127.0.0.1:${port}`;
  expect(await served.room.describeRoom()).toMatchObject({
    origins: ['https://room.invalid'],
    proxyTarget: roomOrigin,
  });

  const names = await served.owner.listNames();
  const known = { sets: idsByName(names.sets), raters: idsByName(names.raters), roomOrigin };
  for (const step of [...READING, ...CHANGING]) await step(served, known, product);

  await served.stop();
  const db = new Sqlite(product.path('study.jury'));
  const soundness = [db.pragma('integrity_check', { simple: true }), db.pragma('foreign_key_check')];
  db.close();
  expect(soundness).toEqual(['ok', []]);
}
