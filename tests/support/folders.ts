import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

export const projectRoot = resolve(import.meta.dirname, '..', '..');

const root = mkdtempSync(join(tmpdir(), 'juryroom-test-'));
process.on('exit', () => rmSync(root, { recursive: true, force: true }));

// No test may touch the preferences or studies of whoever runs it.
process.env.JURYROOM_HOME = join(root, 'home');

// Hundreds of commands are started, and each would compile the whole bundle afresh.
process.env.NODE_COMPILE_CACHE = join(projectRoot, 'node_modules', '.cache', 'node');

export const scratchFolder = () => mkdtempSync(join(root, 'case-'));

export function scratchFile(name, content, folder = scratchFolder()) {
  const path = join(folder, name);
  writeFileSync(path, content);
  return path;
}

const referenceFolder = resolve(projectRoot, process.env.JURYROOM_REFERENCE_DATA ?? '../shared/data');

/** A path in the public reference data, which is not part of the project. Says so where it is absent. */
export function referenceData(...parts) {
  const path = join(referenceFolder, ...parts);
  const present = existsSync(path);
  if (!present) console.warn(`Skipping the tests that need ${path}. Set JURYROOM_REFERENCE_DATA to run them.`);
  return { path, present };
}
