import { spawn } from 'node:child_process';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { constants, homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { fail, findProgram, runStep, say } from './shell.js';

/** better-sqlite3 13 crashes older versions. @param {string} version */
function isSupportedNode(version) {
  const [major = 0, minor = 0] = version.split('.').map(Number);
  return major > 22 || (major === 22 && minor >= 18);
}

export function cacheFolder() {
  if (process.platform === 'win32') return process.env['LOCALAPPDATA'] ?? join(homedir(), 'AppData', 'Local');
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Caches');
  return process.env['XDG_CACHE_HOME'] ?? join(homedir(), '.cache');
}

function cachedNode() {
  const prefix = join(cacheFolder(), 'juryroom', 'node-24');
  const node = process.platform === 'win32' ? join(prefix, 'node.exe') : join(prefix, 'bin', 'node');
  const finished = join(prefix, '.installed');
  if (existsSync(finished) && existsSync(node)) return node;

  const conda = findProgram('micromamba', 'conda');
  if (!conda) {
    fail(
      `Juryroom needs Node 22.18 or later, and this is Node ${process.versions.node}.\n` +
        'Install Node 24 from nodejs.org, or install micromamba or conda so that Juryroom can fetch it, then try again.',
    );
  }
  say(`Node ${process.versions.node} is too old for Juryroom. Fetching Node 24 from conda-forge into ${prefix}`);
  rmSync(prefix, { recursive: true, force: true });
  const args = ['create', '-y', '-q', '-p', prefix, '--override-channels', '-c', 'conda-forge', 'nodejs=24'];
  runStep(conda, args, { toStderr: true });
  writeFileSync(finished, '');
  return node;
}

/** Does `work` here if this Node will do; otherwise runs the same script again under Node 24. @param {() => unknown} work */
export async function underSupportedNode(work) {
  if (isSupportedNode(process.versions.node)) {
    await work();
    return;
  }
  const node = cachedNode();
  const env = { ...process.env, PATH: dirname(node) + delimiter + (process.env['PATH'] ?? '') };
  const child = spawn(node, process.argv.slice(1), { stdio: 'inherit', env });
  for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP'])) {
    process.on(signal, () => child.kill(signal));
  }
  child.on('error', (error) => fail(`Could not start ${node}: ${error.message}`));
  child.on('exit', (code, signal) => process.exit(code ?? 128 + (signal ? constants.signals[signal] : 0)));
}
