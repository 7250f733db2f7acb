import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fail, findProgram, root, runStep, runTool, say } from './shell.js';

const SOURCE_FOLDERS = ['shared', 'main', 'renderer'];
const LOCK_PATIENCE_MS = 5 * 60_000;

/** @param {string} path */
const readText = (path) => (existsSync(path) ? readFileSync(path, 'utf8') : '');

function sourceFingerprint() {
  const hash = createHash('sha256');
  const files = SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name)),
  );
  for (const file of [...files.sort(), 'vite.config.ts', 'package-lock.json']) {
    const stats = statSync(join(root, file));
    if (stats.isFile()) hash.update(`${file} ${stats.size} ${stats.mtimeMs}\n`);
  }
  return hash.digest('hex');
}

function installIfMissing() {
  /** @type {{ dependencies: object, devDependencies: object }} */
  const manifest = JSON.parse(readText(join(root, 'package.json')));
  /** @type {{ packages: Record<string, { version: string }> }} */
  const { packages } = JSON.parse(readText(join(root, 'package-lock.json')));
  const upToDate = Object.keys({ ...manifest.dependencies, ...manifest.devDependencies }).every((name) => {
    const installed = readText(join(root, 'node_modules', name, 'package.json'));
    return installed !== '' && JSON.parse(installed).version === packages[`node_modules/${name}`]?.version;
  });
  if (upToDate) return;
  say('Installing dependencies…');
  const npm = findProgram('npm') ?? fail('npm was not found on PATH. It comes with Node, from nodejs.org.');
  runStep(npm, ['ci', '--ignore-scripts', '--include=dev', '--no-audit', '--no-fund'], { toStderr: true });
}

/** Whether the process named in a lock has ended, as when its terminal was closed. @param {string} lock */
function isAbandoned(lock) {
  try {
    const holder = Number(readFileSync(lock, 'utf8'));
    // Signal 0 only asks whether the process exists. A lock is empty for a moment after it is made.
    if (holder > 0) process.kill(holder, 0);
    return false;
  } catch (error) {
    return error instanceof Error && 'code' in error && error.code === 'ESRCH';
  }
}

/**
 * Two commands started at once on a fresh clone must not build over each other.
 * @param {string} folder
 * @param {() => void} work
 */
export async function withBuildLock(folder, work) {
  const lock = join(folder, '.lock');
  mkdirSync(folder, { recursive: true });
  for (let tries = 0; ; tries++) {
    try {
      writeFileSync(lock, String(process.pid), { flag: 'wx' });
      break;
    } catch (error) {
      const held = statSync(lock, { throwIfNoEntry: false });
      if (!held && !(error instanceof Error && 'code' in error && error.code === 'EEXIST')) throw error;
      if (held && (isAbandoned(lock) || Date.now() - held.mtimeMs > LOCK_PATIENCE_MS)) rmSync(lock, { force: true });
      else if (tries === 0) say('Waiting for another command to finish building Juryroom…');
      await sleep(200);
    }
  }
  const unlock = () => rmSync(lock, { force: true });
  const interrupt = () => process.exit(130);
  process.once('exit', unlock).once('SIGINT', interrupt);
  work();
  process.off('exit', unlock).off('SIGINT', interrupt);
  unlock();
}

/** Installs and builds whatever is missing or stale. An installed package has no sources, and is already built. */
export async function ensureBuilt() {
  if (!existsSync(join(root, 'vite.config.ts'))) return;
  const stamp = join(root, 'dist', '.sources');
  const fingerprint = sourceFingerprint();
  const isFresh = () => readText(stamp) === fingerprint && existsSync(join(root, 'node_modules'));
  if (isFresh()) return;
  await withBuildLock(join(root, 'dist'), () => {
    if (isFresh()) return;
    installIfMissing();
    say('Building Juryroom…');
    runTool('vite/bin/vite.js', ['build'], { toStderr: true });
    writeFileSync(stamp, fingerprint);
  });
}
