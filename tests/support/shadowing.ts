import { assignGames } from '../../main/features/playing/assign.ts';
import { insertEpisode, iterateEpisodes } from '../../main/store/episodes.ts';
import { Conditions } from '../../shared/benchmarks/srbench/conditions.ts';
import { SHADOWINGS } from '../../shared/benchmarks/srbench/shadowing/game.ts';
import { NEGOTIATIONS } from '../../shared/benchmarks/srbench/tasks.ts';
import { PlayRequest } from '../../shared/play/deal-games.ts';
import { statesOf } from '../../shared/play/replay.ts';
import { addTasks, played, playerAt, wait } from './negotiations.ts';

/** Adds a task with model M's episode of it, in the run "M's run". `moves` are both sides'. */
export function addRecording(study, task, moves, conditions = {}) {
  const [taskId] = addTasks(study, [task]);
  const { game, state } = played(task, moves, conditions);
  return insertEpisode(study, {
    taskId,
    players: game.seats.map(({ id }, place) => ({
      seat: id,
      kind: 'model',
      name: ['M', 'Rival'][place],
      raterId: null,
    })),
    conditions: Conditions.parse(conditions),
    run: 'M’s run',
    seed: 0,
    practice: false,
    sharedScreen: false,
    recorded: {
      key: `recording ${taskId}`,
      moves: state.steps.map(({ seat, move }) => ({ seat, ...move })),
      ruling: null,
      notes: null,
    },
  });
}

export function assignShadowing(study, domain, raters, fields = {}) {
  const game = SHADOWINGS[domain];
  const request = {
    game: game.id,
    source: 'M’s run',
    raterIds: raters.map(({ id }) => id),
    opponent: { kind: 'people', sharedScreen: false },
    gamesEach: 100,
    practice: false,
  };
  return assignGames(study, game, PlayRequest.parse({ ...request, ...fields }));
}

/** The legal moves of each of the model's turns, ended with a wait where the turn would otherwise stay open. */
function legalTurnsOf({ task, conditions, moves }) {
  const game = NEGOTIATIONS[task.type];
  const { steps } = statesOf(game, { task: { content: task }, conditions, moves }).at(-1);
  const own = steps.filter(({ seat }) => seat === game.seats[0].id);
  return Array.from(Map.groupBy(own, ({ turn }) => turn).values(), (turn) => [
    ...turn.flatMap(({ move, refusal }) => (refusal ? [] : move)),
    wait,
  ]);
}

/** Plays all of a person's shadowing through their page's procedures. `change` may alter each of the model's moves. */
export function copyTheModel(study, rater, change = (move) => move) {
  const episodes = Object.values(SHADOWINGS).flatMap(({ id }) => [...iterateEpisodes(study, id)]);
  const { act, table } = playerAt(study, rater);
  while (table()) {
    let now = act('beginGame').table;
    const turns = legalTurnsOf(episodes.find(({ id }) => id === now.episodeId).task.content);
    while (now.status === 'open') {
      const { turn } = now.view;
      for (const move of turns[turn - 1]) {
        if (now.status !== 'open' || now.view.turn !== turn) break;
        now = act('makeMove', { after: now.movesMade, move: change(move, now.view) }).table;
      }
    }
    act('closeGame');
  }
}
