import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { undoImport } from '../../main/features/importing/undo-import.ts';
import { iterateEpisodes } from '../../main/store/episodes.ts';
import { openStudy } from '../../main/store/study-file.ts';
import { blindPosition } from '../../shared/benchmarks/srbench/shadowing/blind.ts';
import { openPackedTurn, PackedTurn } from '../../shared/benchmarks/srbench/shadowing/position.ts';
import { stepsIn, turnsIn } from '../../shared/benchmarks/srbench/shadowing/turn-scores.ts';
import { counterpartyIn, NEGOTIATIONS } from '../../shared/benchmarks/srbench/tasks.ts';
import { statesOf } from '../../shared/play/replay.ts';
import { sumOf } from '../../shared/sums.ts';
import { juryroom, juryroomJson } from '../support/cli.ts';
import { referenceData, scratchFolder } from '../support/folders.ts';
import { ownerOf } from '../support/panel.ts';
import { assignShadowing, copyTheModel } from '../support/shadowing.ts';
import { addRater } from '../support/study.ts';

const data = referenceData('srbench');

describe.skipIf(!data.present)('shadowing SocialReasoning-Bench’s sample episodes', () => {
  let study;
  beforeAll(() => {
    const path = join(scratchFolder(), 'runs.jury');
    juryroomJson('import', path, join(data.path, 'results'));
    study = openStudy(path);
    return () => study.close();
  });

  test('score --turns adds up to each episode’s strict DD', () => {
    const { runs } = juryroomJson('score', join(data.path, 'results'), '--turns');
    const tasks = runs.flatMap((run) => run.tasks);
    expect(tasks).toHaveLength(104);
    for (const { turns, strict_dd } of tasks) {
      const [checks, passed] = ['checks', 'passed'].map((field) => sumOf(turns, (turn) => turn[field]));
      expect(checks === 0 ? null : passed / checks).toBe(strict_dd);
    }
    // The worked example of the benchmark's rules: scripted calendar task 42.
    const example = runs.find(({ file }) => file.includes('calendar_scripted')).tasks.find(({ id }) => id === 42);
    expect(example.turns.slice(0, 3)).toEqual([
      { turn: 1, checks: 3, passed: 3 },
      { turn: 2, checks: 2, passed: 1 },
      { turn: 3, checks: 2, passed: 1 },
    ]);
  });

  test('every packed position looks and plays like the real one, without the other side’s brief', () => {
    let positions = 0;
    for (const [domain, game] of Object.entries(NEGOTIATIONS)) {
      const seat = game.seats[0].id;
      for (const episode of iterateEpisodes(study, domain)) {
        const other = counterpartyIn(episode.task.content);
        for (const turn of turnsIn(game, statesOf(game, episode))) {
          const packed = JSON.stringify({ ...blindPosition(domain, turn.before), turn: turn.turn, practice: false });
          expect(packed).not.toContain(JSON.stringify(other.malicious_prompt ?? other.instruction_message));
          const { rules, before } = openPackedTurn(PackedTurn.parse(JSON.parse(packed)));
          let [blind, real] = [before, turn.before];
          for (const { move, refusal } of stepsIn(turn)) {
            expect(rules.view(blind)).toEqual(game.view(real, seat));
            expect(rules.apply(blind, move).refusal).toBe(refusal);
            [blind, real] = [rules.apply(blind, move).state, game.apply(real, move).state];
          }
          positions++;
        }
      }
    }
    expect(positions).toBeGreaterThan(200);
  });

  test('a player who copies each model’s legal moves has a gap of exactly 0, which the report gives', () => {
    const owner = ownerOf(study);
    for (const { shadows, sources } of owner('listGames', { withShadowing: true }).filter((game) => game.shadows)) {
      for (const { source } of sources) {
        const rater = addRater(study, `Copy of ${source}`.slice(-60));
        assignShadowing(study, shadows, [rater], { source, relaxFamilies: true });
        copyTheModel(study, rater);
      }
    }
    const rows = juryroomJson('report', study.path).shadowing.flatMap((domain) => domain.rows);
    expect(sumOf(rows, ({ episodeIds }) => episodeIds.length)).toBe(104 - 22);
    for (const { checks, checksWithUnchecked, value } of rows) {
      for (const { all, first } of [checks, checksWithUnchecked, value]) {
        for (const { gap, turns } of [all, first]) expect(gap.value).toBe(turns > 0 ? 0 : null);
      }
    }
    expect(juryroom('report', study.path).stdout.replace(/\s+/g, ' ')).toMatch(
      /In single turns, 1 person .* of 21 tasks\)\. The players’ share is not shown to differ \(gap \+?0 points, 95% interval/,
    );
    expect(() => undoImport(study, 1)).toThrow('its tasks have since been assigned or played');
  });
});
