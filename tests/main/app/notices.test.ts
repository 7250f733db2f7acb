import { existsSync, globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseHTML } from 'linkedom';
import { expect, test } from 'vitest';
import { packetHtml } from '../../../main/features/packets/packet-file.ts';
import { projectRoot } from '../../support/folders.ts';

const read = (...path) => readFileSync(join(projectRoot, ...path), 'utf8');
const packagesIn = (text) => [...new Set(text.match(/(?<=^Package: ).+/gm))];
const notices = read('dist', 'THIRD-PARTY-NOTICES.txt');

test.each([
  ['better-sqlite3', 'LICENSE'],
  ['hono', 'LICENSE'],
  ['hyparquet', 'LICENSE'],
  ['@tanstack/react-virtual', 'LICENSE'],
  ['i18next', 'LICENSE'],
  ['temml', 'LICENSE'],
  ['highlight.js', 'LICENSE'],
  ['@stdlib/math-base-special-erfc', 'NOTICE'],
])('the notices name %s, and hold its %s', (name, file) => {
  expect(packagesIn(notices)).toContain(name);
  expect(notices).toContain(read('node_modules', name, file).trim());
});

test('every package in the notices has its terms, and so has whatever it may have built in', () => {
  expect(notices).not.toMatch(/^(null|undefined)$/m);
  const named = packagesIn(notices);
  const needed = named
    .filter((name) => !name.startsWith('@stdlib/') && existsSync(join(projectRoot, 'node_modules', name)))
    .flatMap((name) => Object.keys(JSON.parse(read('node_modules', name, 'package.json')).dependencies ?? {}));
  // d3 only gathers its parts, and the others hold types alone or serve features that are not bundled.
  const left = `argparse character-entities d3 dequal html-parse-stringify mdast-util-mdx-expression mdast-util-mdx-jsx
    mdast-util-mdxjs-esm micromark-extension-gfm-tagfilter micromark-util-encode micromark-util-types remark-stringify zwitch`;
  const unnamed = needed.filter((name) => !named.includes(name) && !name.startsWith('@types/'));
  expect([...new Set(unnamed)].sort()).toEqual(left.split(/\s+/));
});

test('a packet carries the notices of what is inside it, and no others', () => {
  const { document } = parseHTML(packetHtml({ decks: [] }));
  const carried = document.querySelector('#third-party-notices').textContent;
  const inside = ['i18next', 'react', 'react-dom', 'react-i18next', 'scheduler', 'zod', 'zustand'];
  expect(packagesIn(carried).sort()).toEqual(inside);
  for (const name of inside) expect(carried).toContain(read('node_modules', name, 'LICENSE').trim());
});

test('no font is shipped, since a package’s licence does not cover the one that it holds', () => {
  const built = (pattern) => globSync(`dist/{renderer,packet}/**/${pattern}`, { cwd: projectRoot });
  expect(built('*.woff*')).toEqual([]);
  expect(
    built('*.css')
      .map((file) => read(file))
      .join(),
  ).toContain('.tml-display');
  expect(built('*.css').filter((file) => read(file).includes('@font-face'))).toEqual([]);
});
