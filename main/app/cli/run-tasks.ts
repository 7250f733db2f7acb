import { UserError } from '../../../shared/errors.ts';
import { DEFAULT_TEMPLATE } from '../../../shared/models/prompt.ts';
import type { Prompting, RunTask, Schedule } from '../../../shared/models/run.ts';
import type { ItemSet } from '../../../shared/nouns/set.ts';
import type { TaskFilter } from '../../../shared/play/deal-games.ts';
import { quotedList } from '../../../shared/text.ts';
import { PRESETS, wordingFor } from '../../features/models/contributions.ts';
import { gameNamed } from '../../features/games.ts';
import { readTextFile } from '../../files/text.ts';
import { getSetNamed, listSets } from '../../store/sets.ts';
import type { Study } from '../../store/study.ts';
import { warn } from './output.ts';

export interface TaskFlags {
  set?: string;
  samples: number;
  items: 'all' | 'people';
  preset?: string;
  prompt?: string;
  encoding?: string;
  vote?: boolean;
  seed: number;
  judge?: string;
  game?: string;
  prompting?: Prompting;
  tasks?: string;
  where?: TaskFilter;
  limit?: number;
  seat?: string;
  against?: string;
  againstModel?: string;
  conditions?: unknown;
}

/** Line ends and outer spaces are evened out, so that saving the file in another editor does not make it a new prompt. */
async function readPrompt(path: string, encoding: string | undefined): Promise<string> {
  const lines = (await readTextFile(path, encoding, warn)).split('\n');
  return lines
    .map((line) => line.trimEnd())
    .join('\n')
    .trim();
}

/** With none named, the ordinary sets. Those of a benchmark or an audit are run only by name, unless alone. */
function chosenSets(study: Study, name: string | undefined): ItemSet[] {
  if (name !== undefined) return [getSetNamed(study, name)];
  const sets = listSets(study);
  const chosen = sets.length === 1 ? sets : sets.filter(({ origin }) => origin === null);
  if (chosen.length > 0) return chosen;
  if (sets.length === 0) throw new UserError('bad-input', `${study.path} has no sets. Import items, or name a --game.`);
  throw new UserError('bad-usage', `Name a set with --set: ${quotedList(sets.map((set) => set.name))}.`);
}

const shapesGames = ({ where, limit, seat, against, againstModel, conditions }: TaskFlags) =>
  (where ?? limit ?? seat ?? against ?? againstModel ?? conditions) !== undefined;

function scheduleOf(gameId: string, flags: TaskFlags): Schedule {
  const { tasks: source, where = [], limit = null, seat, against, againstModel, conditions, samples } = flags;
  if (source === undefined) {
    if (!shapesGames(flags) && samples === 1) return { kind: 'as-people' };
    throw new UserError(
      'bad-usage',
      'To choose some tasks, a seat, an opponent, conditions or samples, name the --tasks too.',
    );
  }
  const { seats, scripts } = gameNamed(gameId);
  const script = against ?? scripts[0]?.id;
  const scripted = script === undefined || script === 'itself' ? null : ({ kind: 'script', name: script } as const);
  const opponent = againstModel === undefined ? scripted : ({ kind: 'model', name: againstModel } as const);
  return {
    kind: 'tasks',
    source,
    where,
    limit,
    seat: seat ?? seats[0]!.id,
    opponent,
    conditions: [conditions ?? {}],
    samples,
  };
}

/** What the flags ask a model to do. */
export async function tasksOf(study: Study, flags: TaskFlags): Promise<RunTask[]> {
  const { game, judge, samples, items, seed, vote = false, prompting = null } = flags;
  const own = flags.prompt === undefined ? undefined : await readPrompt(flags.prompt, flags.encoding);
  if (game !== undefined) {
    const { briefing, defensive: defensivePrompt } = wordingFor(game);
    const schedule = scheduleOf(game, flags);
    return [{ kind: 'play', game, prompt: own ?? briefing, defensivePrompt, prompting, vote, seed, schedule }];
  }
  if ((flags.prompting ?? flags.tasks) !== undefined || shapesGames(flags)) {
    throw new UserError('bad-usage', 'Those options are for playing. Name a --game.');
  }
  const prompt = own ?? PRESETS.find(({ id }) => id === flags.preset)?.template ?? DEFAULT_TEMPLATE;
  if (judge !== undefined && judge !== 'replies') return [{ kind: 'judge-episodes', judging: judge, prompt }];
  return chosenSets(study, flags.set).map(({ id: setId }) =>
    judge ? { kind: 'judge-replies', setId, prompt } : { kind: 'answer', setId, prompt, samples, vote, items, seed },
  );
}
