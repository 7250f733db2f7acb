import { spawnSync } from 'node:child_process';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { withBuildLock } from '../../scripts/setup/build.js';
import { scratchFolder } from '../support/folders.ts';

function lockedBy(pid) {
  const folder = scratchFolder();
  const lock = join(folder, '.lock');
  writeFileSync(lock, String(pid));
  return { folder, lock };
}

test('a build that was killed does not hold up the next', async () => {
  const { folder, lock } = lockedBy(spawnSync(process.execPath, ['--version']).pid);
  const build = vi.fn();
  await withBuildLock(folder, build);
  expect(build).toHaveBeenCalledOnce();
  expect(existsSync(lock)).toBe(false);
});

test('a build waits for one that is still running', async () => {
  const { folder, lock } = lockedBy(process.pid);
  const build = vi.fn();
  const waiting = withBuildLock(folder, build);
  expect(existsSync(lock)).toBe(true);
  expect(build).not.toHaveBeenCalled();
  rmSync(lock);
  await waiting;
  expect(build).toHaveBeenCalledOnce();
});
