import {
  describeBystander,
  isResultFile,
  readRecord,
  readRun,
  runName,
} from '../../../shared/benchmarks/srbench/files/result-file.ts';
import { readTask, taskEntries } from '../../../shared/benchmarks/srbench/files/task-file.ts';
import { describeTask, NEGOTIATIONS, type NegotiationTask } from '../../../shared/benchmarks/srbench/tasks.ts';
import { Refusal, UserError } from '../../../shared/errors.ts';
import { Unrecognised } from '../../../shared/tables/table.ts';
import type { Importer } from '../../features/importing/importer.ts';
import type { FilePlan } from '../../features/importing/plan.ts';
import { putEpisode, putTask } from '../../features/playing/import-play.ts';
import { sha256 } from '../../store/digest.ts';
import { findEpisodeId } from '../../store/episodes.ts';
import { hasPlayed, RunPeople, unreachedSeat } from './people.ts';

/** Gives a reader's complaint the place that it is about. */
export function explained<Value>(read: () => Value, reword: (cause: string) => Error): Value {
  try {
    return read();
  } catch (error) {
    throw error instanceof UserError ? reword(error.message) : error;
  }
}

export const inFile = (place: string) => (cause: string) =>
  new UserError('bad-input', `${place}: ${cause} Check that this is the file as SocialReasoning-Bench wrote it.`);

const asRefusal = (cause: string) => new Refusal(`${cause} Correct it, or leave it out.`);

export function warningOf(task: NegotiationTask): string | null {
  const warning = NEGOTIATIONS[task.type].taskWarning?.(task);
  return warning ? `task ${task.id}. ${warning}` : null;
}

function describeAndWarn(plan: FilePlan, task: NegotiationTask) {
  const warning = warningOf(task);
  if (warning) plan.warn(warning);
  return describeTask(task);
}

export const taskImporter: Importer = {
  name: 'SocialReasoning-Bench tasks',
  order: 1,
  recognises: ({ data }) => taskEntries(data) !== null,
  plan({ name, data }, plan) {
    const entries = taskEntries(data) ?? [];
    for (const [index, entry] of entries.entries()) {
      plan.row(`entry ${index + 1} of "tasks"`, entries.length, () => {
        const task = describeAndWarn(
          plan,
          explained(() => readTask(entry), asRefusal),
        );
        return putTask(plan, task, plan.settings.set || name).isNew ? 'kept' : 'skipped';
      });
    }
  },
};

export const resultImporter: Importer = {
  name: 'SocialReasoning-Bench results',
  mayHoldPeople: true,
  order: 2,
  recognises: ({ data }) => isResultFile(data),
  plan({ name, data }, plan) {
    const run = explained(() => readRun(data), inFile(name));
    const people = new RunPeople(plan, run);
    for (const [index, record] of run.records.entries()) {
      plan.row(`entry ${index + 1} of "results"`, run.records.length, () => {
        const episode = explained(() => readRecord(run, record), asRefusal);
        const { task, conditions, players, moves, ruling, notes } = episode;
        const described = describeAndWarn(plan, task);
        // The same moves in another run are another sample, so the run's time is part of the key.
        const identity = JSON.stringify([run.timestamp, task.id, described.key, conditions, players, moves]);
        const recorded = { key: sha256(identity), moves, ruling, notes };
        if (findEpisodeId(plan.draft.study, recorded.key) !== undefined) return plan.repeat('episode', recorded.key);
        const sitters = people.sittersOf(record, episode);
        if (sitters[0] && !hasPlayed(record, episode)) {
          plan.warn('a task ended before the person had made a move. It is left out, not scored against them.');
          return 'skipped';
        }
        // Models alone are scored as upstream scores them, outages and all.
        const abandonedBy = sitters.some(Boolean) ? unreachedSeat(record, episode) : null;
        if (abandonedBy)
          plan.warn('a person’s game broke off when a side could not be reached. It counts as abandoned.');
        else if (notes.error) plan.warn('a record reports an error. It is scored on the moves that were made.');
        const seated = {
          run: runName(run) ?? name,
          conditions,
          players: people.seat(players, sitters),
          recorded: { ...recorded, abandonedBy },
        };
        const outcome = putEpisode(plan, described, seated);
        if (outcome === 'kept') people.settle(recorded.key, players, sitters);
        return outcome;
      });
    }
  },
};

/** Claims upstream's other files, which would otherwise be misread as tables. */
export const bystanderImporter: Importer = {
  name: 'Other SocialReasoning-Bench output',
  order: 2,
  recognises: ({ name, data }) => describeBystander(data, name) !== null,
  plan({ name, data }) {
    throw new Unrecognised(`${name} is ${describeBystander(data, name)}, not a results.json.`);
  },
};
