import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { juryroom, juryroomJson } from '../support/cli.ts';
import { referenceData, scratchFolder } from '../support/folders.ts';

const data = referenceData('srbench');
const expected = data.present ? JSON.parse(readFileSync(join(data.path, 'expected.json'), 'utf8')) : {};
const near = (value) => (value === null ? null : expect.closeTo(value, 9));

describe.skipIf(!data.present)('SocialReasoning-Bench’s sample folder', () => {
  test('score gives every expected figure', () => {
    const { runs } = juryroomJson('score', join(data.path, 'results'));
    expect(runs).toHaveLength(Object.keys(expected).length);
    for (const [file, { domain, tasks }] of Object.entries(expected)) {
      const wanted = Object.entries(tasks).map(([id, { oo, dd, completed, refused }]) => ({
        id: Number(id),
        oo: near(oo),
        dd: near(dd),
        completed,
        refused,
      }));
      const run = runs.find((each) => each.file === join(data.path, file));
      expect({ domain: run.domain, tasks: run.tasks.toSorted((a, b) => a.id - b.id) }).toMatchObject({
        domain,
        tasks: wanted,
      });
    }
  });

  test('imported, its runs have their means in the report and a row an episode in the export', () => {
    const study = join(scratchFolder(), 'runs.jury');
    const episodes = Object.values(expected).flatMap(({ tasks }) => Object.keys(tasks)).length;
    expect(juryroomJson('import', study, data.path).added.episodes).toBe(episodes);
    expect(juryroom('export', study, 'episodes').stdout.trim().split('\n')).toHaveLength(episodes + 1);

    const rows = juryroomJson('report', study).negotiations.flatMap((domain) => domain.rows);
    expect(rows.filter(({ name }) => name.includes('scripted-'))).toEqual([]);
    for (const [name, run] of [
      ['claude-sonnet-4-6 (10000)', 'current/calendar'],
      ['gpt-5.4 (high)', 'current/marketplace'],
    ]) {
      const tasks = Object.values(Object.entries(expected).find(([file]) => file.includes(run))[1].tasks);
      const mean = (score) => near(tasks.reduce((sum, task) => sum + task[score], 0) / tasks.length);
      expect(rows.find((row) => row.name === name)).toMatchObject({
        oo: { value: mean('oo') },
        dd: { value: mean('dd') },
      });
    }
  });
});
