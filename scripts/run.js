// The npm scripts. Each installs and builds what it needs first, under a Node that can run it.
import { ensureChromium, ensureFirefox } from './setup/browser.js';
import { ensureBuilt } from './setup/build.js';
import { ensureLlama } from './setup/llama.js';
import { underSupportedNode } from './setup/node.js';
import { ensureProxy } from './setup/proxy.js';
import { fail, runStep, runTool, say } from './setup/shell.js';
import { ensureSqlite } from './setup/sqlite.js';

const [name = '', ...args] = process.argv.slice(2);

/** @type {Record<string, () => unknown>} */
const tasks = {
  build() {},
  lint() {
    runTool('oxlint/bin/oxlint', ['--deny-warnings']);
    runTool('prettier/bin/prettier.cjs', ['--check', '.']);
    runTool('dependency-cruiser/bin/dependency-cruiser.mjs', ['main', 'shared', 'renderer']);
    runTool('knip/bin/knip.js', ['--no-progress']);
  },
  typecheck: () => runTool('typescript/bin/tsc', []),
  bench: () => runStep(process.execPath, ['tests/bench/main.ts', ...args]),
  calibrate: () => runStep(process.execPath, ['tests/calibration/main.ts', ...args]),
  faults() {
    ensureSqlite();
    runStep(process.execPath, ['tests/faults/main.ts']);
  },
  package: () => runTool('electron-builder/cli.js', ['--publish', 'never', ...args]),
  conformance: () => runTool('vitest/vitest.mjs', ['run', 'tests/conformance']),
  servers() {
    ensureLlama();
    runTool('vitest/vitest.mjs', ['run', '--mode', 'servers', ...args]);
  },
  async test() {
    ensureSqlite();
    runTool('vitest/vitest.mjs', ['run']);
    const chromium = await ensureChromium();
    // Imported late, because only a supported Node can load TypeScript.
    const { binary, reason } = (await import('../main/app/desktop/binary.ts')).drivableElectron();
    say(
      binary
        ? `The end-to-end tests drive Electron at ${binary}, and Chromium at ${chromium} for what needs a browser.`
        : `The end-to-end tests drive Chromium at ${chromium}, and not Electron: ${reason}.`,
    );
    ensureFirefox();
    ensureProxy();
    runTool('@playwright/test/cli.js', ['test']);
  },
};

await underSupportedNode(async () => {
  const task = tasks[name] ?? fail(`No such task: ${name}. The tasks are ${Object.keys(tasks).join(', ')}.`);
  await ensureBuilt();
  await task();
});
