import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { CLI } from './cli.ts';
import { startModelServer } from './model-server.ts';

export const KEY = 'made-up-key-0123456789';

/** A scripted server that closes with the test. */
export async function scripted(script) {
  const server = await startModelServer(script);
  let closed;
  const close = () => (closed ??= server.close());
  onTestFinished(close);
  return { ...server, close };
}

export const promptOf = (body) => body.messages.at(-1).content;

/** The letter that a prompt gives an option. */
export const letterOf = (body, option) =>
  promptOf(body)
    .split('\n')
    .find((line) => line.slice(1) === `. ${option}`)[0];

/** `juryroom run` as a real process. It cannot be waited for in step, since the server is in this one. */
export function startRun(study, { baseUrl }, ...flags) {
  const args = [CLI, 'run', study.path, '--model', 'scripted', '--base-url', baseUrl, ...flags];
  const child = spawn(process.execPath, args, { env: { ...process.env, OPENAI_API_KEY: KEY } });
  onTestFinished(() => void child.kill('SIGKILL'));
  const ended = Promise.all([once(child, 'exit'), text(child.stdout), text(child.stderr)]).then(
    ([[status], stdout, stderr]) => ({ status, stdout, stderr, json: stdout.startsWith('{') && JSON.parse(stdout) }),
  );
  return { child, ended };
}

export const run = (...args) => startRun(...args).ended;

/** The seat's view, in a request for a move. */
export const viewOf = (body) => JSON.parse(promptOf(body).split('\n')[0]);
