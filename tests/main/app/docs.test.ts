import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createProgram } from '../../../main/app/cli/program.ts';
import { CLI } from '../../support/cli.ts';
import { projectRoot, scratchFolder } from '../../support/folders.ts';

const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  ...readdirSync(join(projectRoot, 'datasets')).map((name) => `datasets/${name}/README.md`),
  ...readdirSync(join(projectRoot, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

const read = (page) => readFileSync(join(projectRoot, page), 'utf8');

/** The `juryroom` commands of a page's code blocks of one kind. */
function commandsIn(page, kind) {
  const blocks = Array.from(read(page).matchAll(/^```(\w*)\n(.*?)^```/gms)).filter(([, language]) => language === kind);
  return blocks
    .flatMap(([, , code]) => code.replaceAll('\\\n', '').split('\n'))
    .filter((line) => line.startsWith('juryroom '));
}

describe.skipIf(process.platform === 'win32')('the commands in sh blocks run as written, in order', () => {
  test.each(PAGES.filter((page) => commandsIn(page, 'sh').length > 0))('%s', (page) => {
    const cwd = scratchFolder();
    symlinkSync(join(projectRoot, 'datasets'), join(cwd, 'datasets'));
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

test('the command-line page has every command', () => {
  const shown = commandsIn('docs/reference/command-line.md', 'text').map((line) => line.split(' ')[1]);
  expect(shown.toSorted()).toEqual(
    createProgram()
      .commands.map((command) => command.name())
      .toSorted(),
  );
});

test('links between pages lead somewhere', () => {
  const anchorOf = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} -]/gu, '')
      .replaceAll(' ', '-');
  for (const page of PAGES) {
    for (const [, file, anchor] of read(page).matchAll(/]\((?!https?:)([^)#\s]*)(?:#([^)]+))?\)/g)) {
      const target = file === '' ? page : join(dirname(page), file);
      expect(existsSync(join(projectRoot, target)), `${page}: ${file}`).toBe(true);
      if (!anchor) continue;
      const headings = Array.from(read(target).matchAll(/^#+ (.*)/gm), ([, heading]) => anchorOf(heading));
      expect(headings, `${page}: ${file}`).toContain(anchor);
    }
  }
});
