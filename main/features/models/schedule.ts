import { refuse } from '../../../shared/errors.ts';
import type { PlayTask, Run, Schedule } from '../../../shared/models/run.ts';
import { countFacets } from '../../../shared/nouns/item.ts';
import { interleaved, tasksWhere } from '../../../shared/play/deal-games.ts';
import type { Player, StoredTask } from '../../../shared/play/episode.ts';
import type { Game } from '../../../shared/play/game.ts';
import { runScripts, stateOf } from '../../../shared/play/replay.ts';
import { seededRandom, shuffled } from '../../../shared/random.ts';
import { plural, quoted, quotedList } from '../../../shared/text.ts';
import { insertEpisode, iterateEpisodes, type NewEpisode } from '../../store/episodes.ts';
import { hasImportedPlayer, hasRunEpisode, linkRunEpisode } from '../../store/model-episodes.ts';
import { findPlayer } from '../../store/model-runs.ts';
import type { Study } from '../../store/study.ts';
import { getTask, listTasksFrom, listTaskSources } from '../../store/tasks.ts';
import { gameNamed } from '../games.ts';
import { advance } from '../playing/loop.ts';
import { checkSeated, conditionsFor, isBriefedByConditions } from '../playing/seating.ts';
import type { Situation } from './choose-move.ts';
import { wordingFor } from './contributions.ts';

/** `key` is the same each time that the same game is asked for. */
type Fixture = Pick<NewEpisode, 'taskId' | 'players' | 'conditions' | 'seed'> & { key: string };

function oneOf(given: string, known: readonly string[], what: string): void {
  if (known.includes(given)) return;
  refuse(`There is no ${what} called ${quoted(given)}. ${known.length > 0 ? `Choose from ${quotedList(known)}.` : ''}`);
}

/** People's finished games, and those that a model can repeat: one person played, against opponents that are here. */
export function peoplesGames(study: Study, game: Game) {
  const finished = [...iterateEpisodes(study, game.id)].filter(({ status }) => status === 'finished');
  const playedBy = (panel: string) => finished.filter(({ players }) => players.some(({ kind }) => kind === panel));
  const simulated = playedBy('human').length === 0;
  const played = playedBy(simulated ? 'simulated' : 'human');
  const isHere = ({ kind, name }: Player) =>
    kind === 'script'
      ? game.scripts.some(({ id }) => id === name)
      : kind === 'model' && findPlayer(study, game.id, name);
  const repeatable = played.filter(({ players }) => players.filter((player) => !isHere(player)).length === 1);
  return { played: played.length, repeatable, simulated };
}

function asPeople(study: Study, game: Game, name: string): Fixture[] {
  const { played, repeatable } = peoplesGames(study, game);
  if (played === 0) refuse(`Nobody has finished a game of ${game.title.toLowerCase()} yet. Choose tasks instead.`);
  if (repeatable.length === 0) {
    refuse(`People's ${plural(played, 'game')} had opponents that cannot be seated again. Choose tasks instead.`);
  }
  return repeatable.map(({ id, task, players, conditions, seed }) => ({
    key: `episode/${id}`,
    taskId: task.id,
    players: players.map((each) => (each.raterId ? { seat: each.seat, kind: 'model', name, raterId: null } : each)),
    conditions,
    seed,
  }));
}

type OnTasks = Schedule & { kind: 'tasks' };

/** A higher limit keeps the tasks of a lower one, and with one seed every model gets the same. */
function chosenTasks(all: readonly StoredTask[], { source, where, limit }: OnTasks, seed: number): StoredTask[] {
  const facets = countFacets(all.map((task) => ({ ...task, cluster: null, family: null })));
  for (const { facet, value } of where) {
    oneOf(facet, [...facets.keys()], 'facet');
    oneOf(value, [...facets.get(facet)!.keys()], `value of ${facet}`);
  }
  const tasks = tasksWhere(all, where);
  if (tasks.length === 0) refuse(`No task of ${quoted(source)} has all of those facet values.`);
  return limit === null ? tasks : interleaved(shuffled(tasks, seededRandom(seed, 'tasks'))).slice(0, limit);
}

function onTasks(study: Study, game: Game, run: Run<PlayTask>, schedule: OnTasks): Fixture[] {
  const { source, opponent, samples } = schedule;
  const idsOf = (list: readonly { id: string }[]) => list.map(({ id }) => id);
  const sources = listTaskSources(study).flatMap((each) => (each.game === game.id ? [each.source] : []));
  oneOf(source, sources, `source of ${game.title.toLowerCase()} tasks`);
  oneOf(schedule.seat, idsOf(game.seats), 'seat');
  if (opponent?.kind === 'script') oneOf(opponent.name, idsOf(game.scripts), 'script');
  if (opponent?.kind === 'model') checkSeated(study, game, opponent.name);
  const variants = schedule.conditions.map((asked) => {
    const { data, error } = game.conditionsSchema.safeParse(asked);
    const [issue] = error?.issues ?? [];
    return issue ? refuse(`These conditions cannot be played: ${[...issue.path, issue.message].join(': ')}.`) : data;
  });
  const players = game.seats.map(({ id: seat }): Player => {
    const player = (seat !== schedule.seat && opponent) || ({ kind: 'model', name: run.name } as const);
    return { seat, ...player, raterId: null };
  });
  return chosenTasks(listTasksFrom(study, game.id, source), schedule, run.task.seed).flatMap((task) =>
    Array.from({ length: samples }, (_, sample) => {
      const seed = Math.floor(seededRandom(run.task.seed, task.key, sample)() * 2 ** 31);
      const conditions = variants[seed % variants.length];
      return {
        key: JSON.stringify([task.id, sample, players, conditions]),
        taskId: task.id,
        players,
        conditions,
        seed,
      };
    }),
  );
}

function fixturesOf(study: Study, game: Game, run: Run<PlayTask>): Fixture[] {
  const { schedule } = run.task;
  if (schedule.kind === 'on-call') return [];
  return schedule.kind === 'tasks' ? onTasks(study, game, run, schedule) : asPeople(study, game, run.name);
}

/** A model on call has no games of its own, so it is tried against itself on any task. */
function anyFixture(study: Study, game: Game): Omit<Fixture, 'key'> {
  const source = listTaskSources(study).find((each) => each.game === game.id);
  if (!source) refuse(`There is no ${game.title.toLowerCase()} task to try this on.`);
  return { taskId: source.firstTaskId, players: [], conditions: {}, seed: 1 };
}

/** The first move of the run's first game that no script makes. Nothing is stored. */
export function firstSituation(study: Study, run: Run<PlayTask>): Situation {
  const game = gameNamed(run.task.game);
  const { taskId, players, seed, ...fixture } = fixturesOf(study, game, run)[0] ?? anyFixture(study, game);
  const isBriefed = players.some(({ seat, name }) => name === run.name && isBriefedByConditions(game, seat));
  const { prompting } = run.task;
  const conditions = prompting && isBriefed ? game.withBrief?.(fixture.conditions, prompting) : fixture.conditions;
  const start = stateOf(game, { task: getTask(study, taskId), conditions, seed, moves: [] });
  const scriptIn = (seat: string) =>
    game.scripts.find(({ id }) =>
      players.some((each) => each.seat === seat && each.kind === 'script' && each.name === id),
    );
  const { state } = runScripts(game, start, scriptIn, { seed });
  const seat = game.turn(state) ?? refuse('The first game is over before the model has a move.');
  return { game, seat, state, view: game.view(state, seat), refusal: '' };
}

/** Adds the run's episodes that are not there yet, and lets scripts make any opening moves. */
export function scheduleGames(study: Study, run: Run<PlayTask>): void {
  const { vote } = run.task;
  const game = gameNamed(run.task.game);
  if (game.shadows) refuse('Only people shadow recorded episodes. A model plays whole games.');
  if (vote && !wordingFor(game.id).reshuffle) refuse(`${game.title} has no choices to shuffle, so there is no vote.`);
  if (run.replies === 0 && hasImportedPlayer(study, game.id, run.name)) {
    refuse(`Imported episodes already have a player called ${quoted(run.name)}. Give the run another name.`);
  }
  for (const { key, ...fixture } of fixturesOf(study, game, run)) {
    if (hasRunEpisode(study, run.id, key)) continue;
    const conditions = conditionsFor(study, game, fixture.players, fixture.conditions);
    const setup = { conditions, run: `${run.name}, run in Juryroom`, practice: false, sharedScreen: false };
    const episodeId = insertEpisode(study, { ...fixture, ...setup });
    linkRunEpisode(study, run.id, key, episodeId);
    advance(study, game, episodeId);
  }
}
