import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { findProgram } from '../../scripts/setup/shell.js';
import { scratchFolder } from '../support/folders.ts';

/** llama.cpp's server on loopback and one thread, with a model of random weights that it calls "random". */
export async function startLlama(key) {
  const model = join(scratchFolder(), 'random.gguf');
  execFileSync(findProgram('python3', 'python'), [join(import.meta.dirname, 'write-model.py'), model]);
  const flags = '--host 127.0.0.1 --port 0 --offline --chat-template chatml --threads 1 --parallel 1 --alias random';
  const child = spawn('llama-server', [...flags.split(' '), '--model', model, '--api-key', key], {
    env: { ...process.env, OMP_NUM_THREADS: '1', MKL_NUM_THREADS: '1' },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const exited = once(child, 'exit');
  const listening = Promise.withResolvers();
  let log = '';
  child.stderr.on('data', (chunk) => {
    log = (log + chunk).slice(-4000);
    const origin = /server is listening on (http:\S+)\s/.exec(log)?.[1];
    if (origin) listening.resolve(origin);
  });
  const stopped = exited.then(() => Promise.reject(new Error(`llama-server stopped:\n${log}`)));
  const origin = await Promise.race([listening.promise, stopped]);
  return { baseUrl: `${origin}/v1`, stop: () => (child.kill(), exited) };
}
