import { spawnSync } from 'node:child_process';
import { existsSync, globSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createProgram } from '../../../main/app/cli/program.ts';
import { anchorOf, followLink } from '../../../shared/manual.ts';
import { CLI } from '../../support/cli.ts';
import { projectRoot, scratchFolder } from '../../support/folders.ts';

const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  ...readdirSync(join(projectRoot, 'datasets')).map((name) => `datasets/${name}/README.md`),
  ...globSync('docs/**/*.md', { cwd: projectRoot }).map((path) => path.replaceAll('\\', '/')),
];

const read = (page) => readFileSync(join(projectRoot, page), 'utf8');

/** The `juryroom` commands of a page's code blocks of one kind. */
function commandsIn(page, kind) {
  const blocks = Array.from(read(page).matchAll(/^```(\w*)\n(.*?)^```/gms)).filter(([, language]) => language === kind);
  return blocks
    .flatMap(([, , code]) => code.replaceAll('\\\n', '').split('\n'))
    .filter((line) => /^(juryroom|node scripts\/juryroom\.js) /.test(line));
}

describe.skipIf(process.platform === 'win32')('the commands in sh blocks run as written, in order', () => {
  test.each(PAGES.filter((page) => commandsIn(page, 'sh').length > 0))('%s', (page) => {
    const cwd = scratchFolder();
    for (const folder of ['datasets', 'scripts']) symlinkSync(join(projectRoot, folder), join(cwd, folder));
    const env = { ...process.env, NODE: process.execPath, CLI };
    for (const command of commandsIn(page, 'sh')) {
      expect(command, 'A command that listens or connects belongs in a text block').not.toMatch(/ serve | --base-url /);
      const { status, stderr } = spawnSync('sh', ['-c', `juryroom() { "$NODE" "$CLI" "$@"; }; ${command}`], {
        cwd,
        env,
        encoding: 'utf8',
        timeout: 60_000,
      });
      expect(status, `${command}\n${stderr}`).toBe(0);
    }
  });
});

// These need a model server or the reader's own files, or do not end by themselves.
test('the commands in other blocks name only commands and flags that exist', () => {
  const { commands } = createProgram();
  for (const line of PAGES.flatMap((page) => [...commandsIn(page, 'text'), ...commandsIn(page, '')])) {
    const command = commands.find((each) => each.name() === line.split(' ')[1]);
    expect(command, line).toBeDefined();
    for (const [flag] of line.matchAll(/(?<=[ [])--[a-z-]+/g))
      expect(
        command.options.map(({ long }) => long),
        line,
      ).toContain(flag);
  }
});

test('the flags that the manual names in its sentences exist', () => {
  const ofOtherPrograms = [
    '--batch-size',
    '--config',
    '--enable-auto-tool-choice',
    '--explicit-cot',
    '--log_samples',
    '--no',
    '--tool-call-parser',
  ];
  const ours = createProgram().commands.flatMap(({ options }) => options.map(({ long }) => long));
  const known = new Set(['--help', ...ours, ...ofOtherPrograms]);
  for (const folder of ['docs/guide/', 'docs/reference/']) {
    const pages = PAGES.filter((page) => page.startsWith(folder));
    expect(pages, folder).not.toEqual([]);
    for (const page of pages) {
      const unknown = (read(page).match(/(?<=[ `])--[a-z][\w-]*/g) ?? []).filter((flag) => !known.has(flag));
      expect.soft(unknown, page).toEqual([]);
    }
  }
});

test('the command-line page has every command', () => {
  const shown = commandsIn('docs/reference/command-line.md', 'text').map((line) => line.split(' ')[1]);
  expect(shown.toSorted()).toEqual(
    createProgram()
      .commands.map((command) => command.name())
      .toSorted(),
  );
});

test('links between pages lead somewhere, and every page and picture has a link to it', () => {
  const linked = new Set(['README.md']);
  for (const page of PAGES) {
    for (const [, href] of read(page).matchAll(/]\((?!https?:)([^)\s]+)\)/g)) {
      const { path, anchor } = followLink(page, href);
      linked.add(path);
      expect.soft(existsSync(join(projectRoot, path)), `${page}: ${href}`).toBe(true);
      if (!anchor || !existsSync(join(projectRoot, path))) continue;
      const headings = Array.from(read(path).matchAll(/^#+ (.*)/gm), ([, heading]) => anchorOf(heading));
      expect.soft(headings, `${page}: ${href}`).toContain(anchor);
    }
  }
  const files = globSync('docs/**/*.*', { cwd: projectRoot }).map((path) => path.replaceAll('\\', '/'));
  expect(files.filter((path) => !linked.has(path))).toEqual([]);
});
