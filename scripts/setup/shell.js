import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';

export const root = resolve(import.meta.dirname, '..', '..');

/** Set-up talks on stderr, because stdout may be a command's JSON. @param {string} message */
export function say(message) {
  process.stderr.write(`${message}\n`);
}

/** @param {string} message @returns {never} */
export function fail(message) {
  say(message);
  process.exit(1);
}

/** @param {string[]} names @returns {string | undefined} the first of these programs on PATH */
export function findProgram(...names) {
  const folders = (process.env['PATH'] ?? '').split(delimiter);
  const endings = process.platform === 'win32' ? ['.exe', '.bat', '.cmd'] : [''];
  const candidates = names.flatMap((name) =>
    folders.flatMap((folder) => endings.map((end) => join(folder, name + end))),
  );
  return candidates.find((path) => existsSync(path));
}

/**
 * Runs a step, by default in the project folder, and ends the process if it fails.
 * @param {string} program @param {string[]} args @param {{ toStderr?: boolean, cwd?: string }} [options]
 */
export function runStep(program, args, { toStderr = false, cwd = root } = {}) {
  // Windows runs its .cmd and .bat wrappers only through a shell.
  const shell = /\.(cmd|bat)$/i.test(program);
  const quote = (/** @type {string} */ text) => (shell ? `"${text}"` : text);
  const { status, error } = spawnSync(quote(program), args.map(quote), {
    cwd,
    shell,
    stdio: ['ignore', toStderr ? 2 : 1, 2],
  });
  if (status !== 0) fail(`This step failed: ${[program, ...args].join(' ')}${error ? ` (${error.message})` : ''}`);
}

/** Runs a script from node_modules under this Node. @param {string} script @param {string[]} args */
export function runTool(script, args, options = { toStderr: false }) {
  runStep(process.execPath, [join(root, 'node_modules', script), ...args], options);
}

/** @param {string} program @returns {string | undefined} apt-get, ready to fetch it, if this is Debian and run as root */
export function updatedApt(program) {
  const apt = process.getuid?.() === 0 ? findProgram('apt-get') : undefined;
  if (!apt || !existsSync('/etc/debian_version')) return undefined;
  say(`Installing Debian’s ${program} for the tests…`);
  runStep(apt, ['update', '-qq']);
  return apt;
}

/** @param {string} program @param {string[]} packages @returns {boolean} false unless this is Debian, and run as root */
export function installWithApt(program, packages) {
  const apt = updatedApt(program);
  if (apt) runStep(apt, ['install', '-y', '-qq', '--no-install-recommends', ...packages]);
  return apt !== undefined;
}
