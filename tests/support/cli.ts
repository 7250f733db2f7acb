import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { projectRoot, scratchFolder } from './folders.ts';

/** The built command line, which `npm test` brings up to date first. */
export const CLI = join(projectRoot, 'dist', 'main', 'cli.js');

export function juryroom(...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], {
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
  return { status, stdout, stderr };
}

export function juryroomJson(...args) {
  const { status, stdout, stderr } = juryroom(...args, '--json');
  if (status !== 0) throw new Error(`juryroom ${args.join(' ')} exited with ${status}: ${stderr}`);
  return JSON.parse(stdout);
}

/** Starts the app as a real process, with no display so that it only serves, and waits for its address. */
export async function launch(args, home = scratchFolder()) {
  const env = { ...process.env, JURYROOM_HOME: home, JURYROOM_WINDOW: 'none' };
  const child = spawn(process.execPath, [CLI, ...args], { env, stdio: ['ignore', 'pipe', 'pipe'] });
  let errors = '';
  child.stderr.on('data', (chunk) => (errors += chunk));
  const exited = once(child, 'exit');
  for await (const line of createInterface({ input: child.stdout })) {
    const url = /http:\S+token=\S+/.exec(line)?.[0];
    if (!url) continue;
    const stop = (signal = 'SIGTERM') => (child.kill(signal), exited);
    return { url, origin: new URL(url).origin, home, stop, errors: () => errors, pid: child.pid };
  }
  throw new Error(`Juryroom did not start: ${errors}`);
}
