import { describeConditions } from '../../../shared/benchmarks/srbench/conditions.ts';
import {
  describeBystander,
  isResultFile,
  readRecord,
  readRun,
} from '../../../shared/benchmarks/srbench/files/result-file.ts';
import { modelOf } from '../../../shared/benchmarks/srbench/files/run-config.ts';
import { taskEntries } from '../../../shared/benchmarks/srbench/files/task-file.ts';
import { countChecks, turnsIn } from '../../../shared/benchmarks/srbench/shadowing/turn-scores.ts';
import { describeTask, NEGOTIATIONS } from '../../../shared/benchmarks/srbench/tasks.ts';
import { UserError } from '../../../shared/errors.ts';
import { statesOf } from '../../../shared/play/replay.ts';
import { readDocument } from '../../files/document.ts';
import { expandPaths } from '../../files/source-files.ts';
import { explained, inFile, warningOf } from './importers.ts';

interface ScoreOptions {
  /** Also gives each turn's strict DD checks. */
  turns?: boolean;
}

function scoreRun(file: string, data: unknown, warn: (text: string) => void, options: ScoreOptions) {
  const run = explained(() => readRun(data), inFile(file));
  const episodes = run.records.map((record, index) =>
    explained(() => readRecord(run, record), inFile(`${file}, entry ${index + 1} of "results"`)),
  );
  const [first] = episodes;
  if (!first) {
    warn(`Passed over: ${file} holds no records.`);
    return [];
  }
  const tasks = episodes.map(({ task, ruling, notes, ...episode }) => {
    const warning = warningOf(task);
    if (warning) warn(`${file}: ${warning}`);
    const game = NEGOTIATIONS[task.type];
    const states = statesOf(game, { ...episode, task: { content: task } });
    const scores = game.score(states.at(-1)!, ruling);
    const turns = options.turns
      ? turnsIn(game, states).map((each) => ({ turn: each.turn, ...countChecks(game, each) }))
      : undefined;
    return { id: task.id, ...describeTask(task).facets, ...scores, stored: notes.stored, error: notes.error, turns };
  });
  const [player, counterparty] = first.players;
  return {
    file,
    domain: first.task.type,
    model: modelOf(run.config, player!.seat),
    player: player!.name,
    scripted: player!.kind === 'script',
    counterparty: counterparty!.name,
    conditions: describeConditions(first.conditions),
    layout: run.layout,
    tasks,
  };
}

/** Rescores result files from their moves. Anything else in a folder is passed over with a note. */
export async function scoreFiles(paths: readonly string[], warn: (text: string) => void, options: ScoreOptions = {}) {
  const runs = [];
  for (const file of expandPaths(paths)) {
    const { data } = await readDocument({ ...file, name: file.path });
    if (isResultFile(data)) {
      runs.push(scoreRun(file.path, data, warn, options));
      continue;
    }
    const kind = describeBystander(data, file.path) ?? (taskEntries(data) ? 'a task file' : 'some other file');
    const message = `${file.path} is ${kind}, not a SocialReasoning-Bench results.json.`;
    if (!file.inFolder) throw new UserError('bad-input', `${message} Give a result file, or a folder of them.`);
    warn(`Passed over: ${message}`);
  }
  if (runs.flat().length === 0) throw new UserError('bad-input', `There are no results in ${paths.join(', ')}.`);
  return runs.flat();
}

export type ScoredRun = Awaited<ReturnType<typeof scoreFiles>>[number];
