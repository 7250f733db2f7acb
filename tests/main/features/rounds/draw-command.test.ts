import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { juryroom, juryroomJson, launch } from '../../../support/cli.ts';
import { scratchFile, scratchFolder } from '../../../support/folders.ts';
import { connectByLink } from '../../../support/http.ts';
import { freePort } from '../../../support/proxy.ts';
import { addSet, newStudy } from '../../../support/study.ts';

const file = (name, ...lines) => scratchFile(name, lines.join('\n'));
const goldOf = (key) => (Number(key.slice(1)) < 90 ? 'yes' : 'no');

/** Ninety items whose gold is yes, and ten whose gold is no. */
function skewedStudy() {
  const path = join(scratchFolder(), 'study.jury');
  const rows = Array.from({ length: 100 }, (_, id) => `i${id},Story ${id},yes,no,${goldOf(`i${id}`)}`);
  juryroomJson('import', path, file('stories.csv', 'id,text,option_a,option_b,gold', ...rows));
  return path;
}

const assignmentsOf = (path) => juryroomJson('export', path, 'assignments');
const countBy = (rows, key) => Object.fromEntries([...Map.groupBy(rows, key)].map(([name, own]) => [name, own.length]));

test('a round is driven from the command line: draw, export, import, repeat', () => {
  const path = skewedStudy();
  const first = juryroomJson('draw', path, '--raters', 'Ana,Ben,Cy', '--items', '20');
  expect(first).toMatchObject({ round: 1, items: 20, assignments: 60, cost: { labels: 60, labelsIfRandom: 60 } });
  const dealt = assignmentsOf(path);
  expect(Object.keys(dealt[0]).slice(0, 6)).toEqual(['item', 'rater', 'state', 'stratum', 'inclusion', 'round']);
  expect(countBy(dealt, ({ state, stratum, inclusion, round }) => [state, stratum, inclusion, round].join())).toEqual({
    'open,all,0.2,1': 60,
  });

  // The export itself comes back, with a column of labels that Cy has left blank.
  const [header, ...lines] = juryroom('export', path, 'assignments').stdout.trim().split(/\r?\n/);
  const filled = lines.map((line) => `${line},${line.includes(',Cy,') ? '' : 'yes'}`);
  juryroomJson('import', path, file('filled.csv', `${header},label`, ...filled));
  const states = () => countBy(assignmentsOf(path), ({ rater, state }) => `${rater} ${state}`);
  expect(states()).toEqual({ 'Ana done': 20, 'Ben done': 20, 'Cy open': 20 });

  const open = assignmentsOf(path).filter(({ state }) => state === 'open');
  juryroomJson('import', path, file('cy.csv', 'item,rater,label', ...open.map(({ item }) => `${item},Cy,no`)));
  expect(states()).toEqual({ 'Ana done': 20, 'Ben done': 20, 'Cy done': 20 });
  expect(juryroom('imports', path, '--undo', '3').status).toBe(0);
  expect(states()['Cy open']).toBe(20);

  juryroomJson('draw', path, '--raters', 'Ana,Ben', '--items', '30', '--answers', '1');
  const all = assignmentsOf(path);
  expect(new Set(all.map(({ item }) => item)).size).toBe(50);
  expect(countBy(all, ({ round, inclusion }) => `${round} ${inclusion}`)).toEqual({ '1 0.5': 60, '2 0.5': 30 });
});

test('a balanced draw says what it costs, and every export carries its strata', () => {
  const path = skewedStudy();
  const { stdout } = juryroom('draw', path, '--raters', 'Ana', '--answers', '1', '--items', '10', '--balance', 'gold');
  // Five items stand for 18 each and five for 2: 100² / (5 × 18² + 5 × 2²) = 6.1 items' worth.
  expect(stdout).toMatch(/in equal shares by gold label.*\n.*1\.7 times the labels: these 10 .* about 6 would/);
  const dealt = assignmentsOf(path);
  juryroomJson('import', path, file('ana.csv', 'item,rater,label', ...dealt.map(({ item }) => `${item},Ana,yes`)));
  for (const table of ['assignments', 'answers', 'majority', 'items']) {
    const rows = juryroomJson('export', path, table).filter(({ stratum }) => stratum !== null);
    expect(countBy(rows, (row) => `${goldOf(row.item ?? row.id)} ${row.stratum} ${row.inclusion.toFixed(4)}`)).toEqual({
      'yes gold=yes 0.0556': 5,
      'no gold=no 0.5000': 5,
    });
  }

  const [items, copy] = ['items.csv', 'copy.jury'].map((name) => join(scratchFolder(), name));
  juryroom('export', path, 'items', '-o', items);
  expect(readFileSync(items, 'utf8')).toContain('stratum,inclusion');
  juryroomJson('import', copy, items);
  expect(juryroom('export', copy, 'items').stdout).not.toMatch(/stratum|inclusion/);
});

test.each([
  [['--raters', 'Ana,Ben'], /takes 3 raters.*1 more in --raters, or with --answers 2/],
  [['--raters', 'Ana,Ben,Cy', '--items', '101'], /100 items left to draw, not 101.*--items 100/],
  [['--raters', 'Ana,Ben,Cy', '--balance', 'mood'], /no "mood"\. They have "gold"/],
])('draw %j is refused, and adds nobody', (flags, message) => {
  const path = skewedStudy();
  const { status, stderr } = juryroom('draw', path, ...flags);
  expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
  expect(juryroomJson('export', path, 'raters')).toEqual([]);
});

test('a round that names nobody is served, by its join link, on the port that the proxy is pointed at', async () => {
  const study = newStudy();
  addSet(study, 'stories', [{}, {}, {}]);
  study.close();
  expect(juryroom('draw', study.path)).toMatchObject({ status: 2, stderr: expect.stringContaining('--link') });
  const { link, assignments } = juryroomJson('draw', study.path, '--link', 'sona', '--share', '2', '--places', '9');
  // Nine answers, at two each.
  expect([assignments, link]).toMatchObject([0, { share: 2, places: 9, peopleNeeded: 5 }]);

  const port = await freePort();
  const app = await launch(['serve', study.path, '--public-url', 'https://study.example.org', '--port', `${port}`]);
  onTestFinished(() => app.stop());
  const [, key] = /^\/join\/([\w-]+)\?id=%SURVEY_CODE%$/.exec(link.path);
  const origin = `http://127.0.0.1:${port}`;
  expect(
    await connectByLink(origin, key, 'join')('join', { query: '?id=30039', browser: 'one browser’s secret' }),
  ).toMatchObject({ state: 'joined' });
  expect((await fetch(`${origin}/api/owner/listSets`, { method: 'POST' })).status).toBe(404);
  expect(juryroomJson('export', study.path, 'participants')).toMatchObject([
    { participant_id: '30039', state: 'working' },
  ]);
});
