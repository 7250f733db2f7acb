import { expect, test } from '@playwright/test';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { projectRoot } from '../support/folders.ts';
import { addSet, newStudy } from '../support/study.ts';
import { electron, launchWindow } from './window.ts';

const { binary, reason } = electron;

test.skip(!binary && !process.env.JURYROOM_REQUIRE_ELECTRON, `Electron is not driven: ${reason}.`);

test('Electron shows the demo, takes a study from a second launch, and quits cleanly', async () => {
  const { app, page, env, chromiumSandbox } = await launchWindow();
  const study = newStudy();
  addSet(study, 'stories', [{}, {}, {}]);
  study.close();

  try {
    await page.getByRole('button', { name: 'Explore the demo' }).click();
    await expect(page.getByText(/items in \d+ sets/)).toBeVisible();
    expect(await page.evaluate(() => typeof require)).toBe('undefined');

    const args = [projectRoot, study.path, ...(chromiumSandbox ? [] : ['--no-sandbox'])];
    expect(await once(spawn(binary, args, { env, stdio: 'ignore' }), 'exit')).toEqual([0, null]);
    await expect(page.getByText('3 items in 1 set')).toBeVisible();
    expect(app.windows()).toHaveLength(1);
  } finally {
    await app.close();
  }
  expect(existsSync(`${study.path}-wal`)).toBe(false);
});
