import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { cacheFolder } from './node.js';
import { fail, findProgram, runStep, say } from './shell.js';

const ENVIRONMENT = join(cacheFolder(), 'juryroom', 'llama');

const findPython = () => findProgram('python3', 'python');

function missingPackages() {
  const python = findPython();
  const hasGguf = python !== undefined && spawnSync(python, ['-c', 'import gguf']).status === 0;
  return [...(findProgram('llama-server') ? [] : ['llama.cpp=*=cpu*']), ...(hasGguf ? [] : ['gguf'])];
}

/** Puts `llama-server`, and a Python that has `gguf`, on PATH: the user's own, or else conda-forge's. */
export function ensureLlama() {
  const folders = process.platform === 'win32' ? ['', 'Library/bin'] : ['bin'];
  process.env['PATH'] = [...folders.map((folder) => join(ENVIRONMENT, folder)), process.env['PATH']].join(delimiter);
  const missing = missingPackages();
  if (missing.length === 0) return;
  const micromamba =
    findProgram('micromamba') ??
    fail(
      `These tests need llama.cpp’s llama-server on PATH, and a Python with the gguf package. ` +
        `Not found: ${missing.map((name) => name.split('=')[0]).join(' and ')}. ` +
        'Install that, or install micromamba, with which this command fetches both from conda-forge.',
    );
  say(`Installing ${missing.join(' and ')} from conda-forge into ${ENVIRONMENT}…`);
  const action = existsSync(join(ENVIRONMENT, 'conda-meta')) ? 'install' : 'create';
  runStep(micromamba, [action, '-y', '-q', '-p', ENVIRONMENT, '--override-channels', '-c', 'conda-forge', ...missing]);
}
