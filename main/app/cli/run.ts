import { type Command, InvalidArgumentError, Option } from 'commander';
import { messageOf, UserError } from '../../../shared/errors.ts';
import { MOST_CONCURRENCY, Prompting, type Run, RunRequest, type RunTask } from '../../../shared/models/run.ts';
import { ServerAccess } from '../../../shared/models/server.ts';
import type { TaskFilter } from '../../../shared/play/deal-games.ts';
import type { JobContext } from '../../features/models/background.ts';
import { JUDGINGS, PRESETS, wordingFor } from '../../features/models/contributions.ts';
import {
  describeRun,
  failureOf,
  isDiscardable,
  openRun,
  performRun,
  summaryOf,
  titleOf,
} from '../../features/models/runs.ts';
import { listModels } from '../../features/models/server.ts';
import { tryOne } from '../../features/models/try-one.ts';
import { GAMES } from '../../features/games.ts';
import { findPlayer } from '../../store/model-runs.ts';
import { withStudy } from '../../store/study-file.ts';
import type { Study } from '../../store/study.ts';
import { addRequestOptions, encodingOption, jsonOption, seedOption, upTo } from './options.ts';
import { print, printJson, showProgress, warn } from './output.ts';
import { type TaskFlags, tasksOf } from './run-tasks.ts';

interface Flags extends TaskFlags {
  model?: string;
  baseUrl: string;
  name?: string;
  temperature?: number;
  maxTokens?: number;
  timeout?: number;
  concurrency?: number;
  structured?: boolean;
  try?: boolean;
  json?: boolean;
}

function requestOf(flags: Flags, task: RunTask): RunRequest {
  const { name, concurrency, structured, timeout: timeoutSeconds } = flags;
  const { data, error } = RunRequest.safeParse({
    name,
    concurrency,
    structured,
    task,
    server: { ...flags, timeoutSeconds },
  });
  if (data) return data;
  const { message, path } = error.issues[0]!;
  if (path.at(-1) === 'prompt') throw new UserError('bad-input', `${flags.prompt}: ${message}`);
  throw new UserError('bad-usage', message.endsWith('.') ? message : `${path.join('.')}: ${message}.`);
}

/** A second model on the same server. It keeps its settings if it has played before. */
function seatOpponent(
  study: Study,
  { server, concurrency, structured, task }: RunRequest,
  name: string | undefined,
): Run | null {
  if (name === undefined || task.kind !== 'play') return null;
  const stored = findPlayer(study, task.game, name);
  const known = stored && !isDiscardable(study, stored) ? stored : undefined;
  const schedule = { kind: 'on-call' } as const;
  const basic = { ...task, prompt: wordingFor(task.game).briefing, prompting: null, vote: false, schedule };
  const run =
    known ?? openRun(study, { name, concurrency, structured, server: { ...server, model: name }, task: basic });
  return {
    ...run,
    // Only to the address typed now: the key must not go to one that was stored earlier.
    server: { ...run.server, baseUrl: server.baseUrl },
    task: { ...basic, ...run.task, kind: 'play', schedule },
  };
}

/** The opponent is on call for as long as the run lasts. If it fails, so does the run. */
async function performAgainst(study: Study, run: Run, opponent: Run, job: JobContext): Promise<string[]> {
  const over = new AbortController();
  const signal = AbortSignal.any([job.signal, over.signal]);
  const onCall = performRun(study, opponent, '', { signal, progress() {} });
  const playing = performRun(study, run, '', { ...job, signal });
  try {
    return await Promise.race([playing, onCall]);
  } finally {
    over.abort();
    await Promise.allSettled([playing, onCall]);
  }
}

/** What to say when no model is named. */
async function offerModels(flags: Flags): Promise<string> {
  const access = ServerAccess.safeParse(flags);
  if (!access.success) return access.error.issues[0]!.message;
  return listModels(access.data, new AbortController().signal).then(
    (models) => (models.length > 0 ? `${flags.baseUrl} lists:\n${models.join('\n')}` : `${flags.baseUrl} lists none.`),
    messageOf,
  );
}

async function printTry(study: Study, request: RunRequest, { json }: Flags): Promise<void> {
  const tried = await tryOne(study, request, study.closed);
  if (json) return printJson({ tried });
  for (const { prompt, reply, reading } of tried) print(`--- Prompt\n${prompt}\n\n--- Reply\n${reply}\n\n${reading}\n`);
  print('Nothing was stored.');
}

async function runModel(study: Study, flags: Flags): Promise<void> {
  if (flags.model === undefined) throw new UserError('bad-usage', `Name a --model. ${await offerModels(flags)}`);
  if (flags.againstModel === (flags.name ?? flags.model)) {
    throw new UserError('bad-usage', 'For a model in both seats, use --against itself.');
  }
  const requests = (await tasksOf(study, flags)).map((task) => requestOf(flags, task));
  if (flags.try) return printTry(study, requests[0]!, flags);
  const { opponent, runs } = study.write(() => ({
    opponent: seatOpponent(study, requests[0]!, flags.againstModel),
    runs: requests.map((request) => openRun(study, request)),
  }));
  const interrupted = new AbortController();
  process.once('SIGINT', () => interrupted.abort());
  const job = { signal: interrupted.signal, progress: showProgress };
  const failures: string[] = [];
  for (const run of runs) {
    const performing = opponent ? performAgainst(study, run, opponent, job) : performRun(study, run, '', job);
    failures.push(...(await performing.catch(explainInterruption)));
    if (!flags.json) print(`${titleOf(study, run)}: ${summaryOf(describeRun(study, run.id))}`);
  }
  const described = runs.map(({ id }) => describeRun(study, id));
  if (described.some(({ task, unparsed }) => task.kind === 'answer' && unparsed > 0)) {
    warn(
      'Unparsed replies are kept, and never count as right. Where the items have a gold, --judge replies has a model read them.',
    );
  }
  if (flags.json) printJson({ runs: described });
  if (failures.length > 0) throw failureOf(failures);
  if (described.some(({ done, total }) => done < total)) {
    throw new UserError(
      'unreachable',
      'Some games still wait for a person or another model. Run this again, or resume in the app, under Models.',
    );
  }
}

function explainInterruption(error: unknown): never {
  if (!(error instanceof UserError && error.code === 'cancelled')) throw error;
  throw new UserError('cancelled', 'Stopped. What was done is saved, and the same command resumes.');
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new InvalidArgumentError('Expected JSON, such as {"maxRounds": 5}.');
  }
}

function parseWhere(text: string, earlier: TaskFilter = []): TaskFilter {
  const [, facet, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (facet === undefined || value === undefined) throw new InvalidArgumentError('Expected FACET=VALUE.');
  return [...earlier, { facet: facet.trim(), value: value.trim() }];
}

const idsOf = (list: readonly { id: string }[]) => list.map(({ id }) => id);

export function addRunCommand(program: Command): void {
  addRequestOptions(program.command('run'))
    .description('have a model answer items, judge replies or play games; if it stops, run the same command to go on')
    .argument('<study>', 'the .jury file')
    .option('--model <name>', 'the model, as its server knows it; leave it out to see those that the server lists')
    .requiredOption('--base-url <url>', 'an OpenAI-compatible server; any key is taken from OPENAI_API_KEY')
    .option('--name <name>', 'what results call it (default: the model’s name)')
    .option('--try', 'ask one item or move, and show the prompt, the reply and how it was read; store nothing')
    .option('--structured', 'have the server hold each reply to a JSON schema')
    .option('--set <name>', 'the set to answer (default: every set that you imported)')
    .option('--samples <k>', 'answers an item, or games a task', upTo(1000), 1)
    .addOption(
      new Option('--items <which>', 'answer every item, or only those that people got')
        .choices(['all', 'people'])
        .default('all'),
    )
    .addOption(new Option('--preset <name>', 'a ready-made prompt').choices(idsOf(PRESETS)).conflicts('prompt'))
    .option('--prompt <file>', 'a text file with your own prompt, or with the briefing for a game')
    .addOption(encodingOption('prompt'))
    .option('--vote', 'ask three times with shuffled options, and take the majority')
    .addOption(
      new Option('--judge <what>', 'have the model judge other models’ replies, or finished games')
        .choices(['replies', ...idsOf(JUDGINGS)])
        .conflicts(['preset', 'vote', 'samples', 'items']),
    )
    .addOption(
      new Option('--game <game>', 'the game to play; with no --tasks, the model repeats the games that people played')
        .choices(idsOf(GAMES.filter(({ shadows }) => !shadows)))
        .conflicts(['set', 'judge', 'preset', 'items']),
    )
    .addOption(
      new Option(
        '--prompting <style>',
        'how the model is told to play (default: as the game’s conditions say)',
      ).choices(Prompting.options),
    )
    .option('--tasks <source>', 'play the tasks of this file or run')
    .option('--where <facet=value>', 'only the tasks with this facet value; may be repeated', parseWhere)
    .option('--limit <n>', 'only this many of the tasks, drawn by the seed', upTo(1_000_000))
    .option('--seat <seat>', 'the model’s seat (default: the first)')
    .option('--against <script>', 'the opponent: a script, or "itself" (default: the game’s first script)')
    .addOption(
      new Option('--against-model <name>', 'the opponent: another model on the same server').conflicts('against'),
    )
    .option('--conditions <json>', 'the game’s rules and limits', parseJson)
    .option('--concurrency <n>', 'requests at a time (default: 4)', upTo(MOST_CONCURRENCY))
    .addOption(seedOption())
    .addOption(jsonOption())
    .action((path: string, flags: Flags) => withStudy(path, (study) => runModel(study, flags)));
}
