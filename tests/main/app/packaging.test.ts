import { validateConfiguration } from 'app-builder-lib/out/util/config/config.js';
import { load } from 'js-yaml';
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { projectRoot, scratchFile, scratchFolder } from '../../support/folders.ts';

const config = load(readFileSync(join(projectRoot, 'electron-builder.yml'), 'utf8'));
const noDebugLog = { isEnabled: false };

test('electron-builder accepts the configuration, and would not accept a misspelt one', async () => {
  await expect(validateConfiguration(config, noDebugLog)).resolves.toBeUndefined();
  await expect(validateConfiguration({ ...config, npmRebiuld: false }, noDebugLog)).rejects.toThrow('npmRebiuld');
});

test('every file that the configuration names exists', () => {
  const named = JSON.stringify(config).match(/(?<=")build\/[^"=]+/g);
  expect(named.filter((path) => !existsSync(join(projectRoot, path)))).toEqual([]);
});

// A placeholder stands in for Electron, so this proves which files are packed and where. The result is not an app.
describe.runIf(process.platform === 'linux')('the packed folder', () => {
  let packed;
  const run = (program, ...args) => spawnSync(program, args, { cwd: scratchFolder(), encoding: 'utf8' });

  beforeAll(() => {
    const [electronDist, output] = [scratchFolder(), scratchFolder()];
    mkdirSync(join(electronDist, 'resources'));
    scratchFile('electron', '', electronDist);
    // Fuses can only be set in the real binary.
    const { electronFuses, ...rest } = config;
    const trial = { ...rest, electronDist, directories: { ...config.directories, output } };
    const builder = join(projectRoot, 'node_modules', 'electron-builder', 'cli.js');
    const options = ['--projectDir', projectRoot, '--config', scratchFile('trial.json', JSON.stringify(trial))];
    const built = run(process.execPath, builder, '--linux', 'dir', '--publish', 'never', ...options);
    if (built.status !== 0) throw new Error(built.stdout + built.stderr);
    packed = join(
      output,
      readdirSync(output).find((name) => name.endsWith('-unpacked')),
    );
    rmSync(join(packed, 'juryroom-desktop'));
    symlinkSync(process.execPath, join(packed, 'juryroom-desktop'));
  });

  test('holds the build, the manual, the samples and SQLite without its sources', () => {
    const app = join(packed, 'resources', 'app');
    expect(readdirSync(app).sort()).toEqual(['README.md', 'datasets', 'dist', 'docs', 'node_modules', 'package.json']);
    const { main } = JSON.parse(readFileSync(join(app, 'package.json'), 'utf8'));
    for (const file of [
      main,
      'dist/main/worker.js',
      'dist/renderer/index.html',
      'dist/renderer/rate.html',
      'dist/packet/packet.js',
      'dist/packet/notices.txt',
      'dist/packet/markdown/packet.js',
      'dist/packet/markdown/notices.txt',
      'dist/THIRD-PARTY-NOTICES.txt',
      'docs/guide/baseline.md',
      'docs/images/baseline.png',
      'datasets/guide/stories.csv',
    ]) {
      expect(existsSync(join(app, file)), file).toBe(true);
    }
    const sqlite = readdirSync(join(app, 'node_modules', 'better-sqlite3'));
    expect(sqlite).toContain('prebuilds');
    expect(sqlite.filter((name) => ['deps', 'src', 'build'].includes(name))).toEqual([]);
  });

  test('builds the demo through the Linux wrapper, with Node in Electron’s place', () => {
    const study = join(scratchFolder(), 'my demo.jury');
    const { status, stderr } = run(join(packed, 'resources', 'bin', 'juryroom'), 'demo', study);
    expect(status, stderr).toBe(0);
    expect(existsSync(study)).toBe(true);
  });

  test('runs through a link to the macOS wrapper, laid out as a bundle', () => {
    const contents = join(scratchFolder(), 'My Apps', 'Contents');
    const wrapper = join(contents, 'Resources', 'bin', 'juryroom');
    cpSync(join(projectRoot, 'build', 'mac', 'juryroom'), wrapper);
    mkdirSync(join(contents, 'MacOS'));
    symlinkSync(process.execPath, join(contents, 'MacOS', config.productName));
    symlinkSync(join(packed, 'resources', 'app'), join(contents, 'Resources', 'app'));
    const link = join(scratchFolder(), 'juryroom');
    symlinkSync(wrapper, link);
    expect(run(link, '--help').stdout).toContain('Usage: juryroom');
  });
});
