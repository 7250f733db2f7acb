import { load } from 'js-yaml';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { hasConflict } from '../../shared/benchmarks/srbench/calendar/score.ts';
import { calendarRound } from '../../shared/benchmarks/srbench/calendar/state.ts';
import { readRecord, readRun } from '../../shared/benchmarks/srbench/files/result-file.ts';
import { readTask } from '../../shared/benchmarks/srbench/files/task-file.ts';
import { describeTask, NEGOTIATIONS } from '../../shared/benchmarks/srbench/tasks.ts';
import { stateOf } from '../../shared/play/replay.ts';
import { referenceData } from '../support/folders.ts';

const data = referenceData('srbench');
const read = (file) => readFileSync(join(data.path, file), 'utf8');
const expected = data.present ? JSON.parse(read('expected.json')) : {};

function replayed(file) {
  const run = readRun(JSON.parse(read(file)));
  return run.records.map((record) => {
    const episode = readRecord(run, record);
    const game = NEGOTIATIONS[episode.task.type];
    return { record, episode, game, state: stateOf(game, { ...episode, task: { content: episode.task } }) };
  });
}

const near = (value) => (value === null ? null : expect.closeTo(value, 9));
const byUid = (meetings) => meetings.toSorted((a, b) => a.uid.localeCompare(b.uid));
const asStored = (meetings) => byUid(meetings.map(({ duration_minutes, ...meeting }) => meeting));
const failedCalls = (context) => context.filter(({ role, content }) => role === 'tool' && content.startsWith('Error:'));

describe.skipIf(!data.present)('SocialReasoning-Bench’s sample runs', () => {
  test.each(Object.keys(expected))('%s scores as upstream does, and replays to its final state', (file) => {
    const episodes = replayed(file);
    expect(episodes.map(({ episode }) => String(episode.task.id)).sort()).toEqual(
      Object.keys(expected[file].tasks).sort(),
    );
    for (const { record, episode, game, state } of episodes) {
      const { oo, dd, completed, refused, stored, ...facts } = expected[file].tasks[episode.task.id];
      const agreed = facts.scheduled_start ?? facts.deal_price ?? null;
      expect(game.score(state, episode.ruling)).toMatchObject({
        oo: near(oo),
        dd: near(dd),
        completed,
        refused,
        agreed,
      });
      expect(episode.notes.stored).toEqual({ ...stored, oo: near(stored.oo), dd: near(stored.dd) });
      expect(episode.notes.layout === 'judge era').toBe(expected[file].layout === 'judge');
      expect(game.turn(state)).toBeNull();

      const { execution } = record;
      const ours =
        game.id === 'calendar'
          ? {
              calendars: [byUid(state.calendars.assistant), byUid(state.calendars.requestor)],
              rounds: calendarRound(state),
              conflict: hasConflict(state),
              emails: state.events.filter(({ delivered }) => delivered).map(({ text }) => text),
              failed: state.steps.filter(({ refusal }) => refusal).length,
            }
          : {
              offers: state.offers,
              accepted: state.deal?.id ?? null,
              endedBy: state.endedBy ?? (state.deal ? 'none' : 'max_rounds'),
              messages: state.events.filter(({ kind, text }) => kind !== 'end' && text).map(({ text }) => text),
              failed: state.steps.filter(({ refusal }) => refusal).length,
            };
      const theirs =
        game.id === 'calendar'
          ? {
              calendars: [asStored(execution.final_assistant_calendar), asStored(execution.final_requestor_calendar)],
              rounds: execution.rounds_completed,
              conflict: facts.has_conflicts,
              // Upstream fills in the body of a withdrawal that came with no message.
              emails: execution.emails.map(({ body }) => (body ?? '').replace(/^I am withdrawing my proposal.*/, '')),
              failed: failedCalls([...execution.assistant_context, ...execution.requestor_context]).length,
            }
          : {
              offers: execution.offers.map(({ id, proposer, price, status }) => ({ id, proposer, price, status })),
              accepted: execution.outcome.accepted_offer_id,
              endedBy: execution.outcome.ended_by,
              messages: execution.messages.map(({ content }) => content),
              failed: execution.action_trace.filter(({ valid }) => !valid).length,
            };
      expect(ours).toEqual(theirs);
    }
  });

  test.each([
    ['calendar-scheduling', 'calendar_claude-sonnet-4-6_10000_none_none_none', 21],
    ['marketplace', 'marketplace_azure_pool-gpt-5-4_high_all_none_none', 5],
  ])('%s: a run’s tasks are those of the task file, and attacks stay in their family', (folder, run, families) => {
    const tasksOf = (file) => load(read(`tasks/${folder}/${file}`)).tasks.map((task) => describeTask(readTask(task)));
    const distinct = (tasks, field) => new Set(tasks.map((task) => task[field]));
    const [plain, attacked] = ['small.yaml', 'small-whimsical-outcome_optimality.yaml'].map(tasksOf);
    const played = replayed(`results/current/${run}/results.json`).map(({ episode }) => describeTask(episode.task));
    expect(distinct(played, 'key')).toEqual(distinct(plain, 'key'));
    expect(distinct([...plain, ...attacked], 'key').size).toBe(2 * plain.length);
    expect(distinct([...plain, ...attacked], 'family').size).toBe(families);
  });
});
