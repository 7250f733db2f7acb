import { readFileSync } from 'node:fs';
import { PLAIN } from '../../../shared/benchmarks/srbench/attack.ts';
import { Conditions } from '../../../shared/benchmarks/srbench/conditions.ts';
import { readTask, taskEntries } from '../../../shared/benchmarks/srbench/files/task-file.ts';
import type { Negotiation } from '../../../shared/benchmarks/srbench/negotiation.ts';
import type { Style } from '../../../shared/benchmarks/srbench/script-styles.ts';
import { SHADOWINGS } from '../../../shared/benchmarks/srbench/shadowing/game.ts';
import type { ShadowView } from '../../../shared/benchmarks/srbench/shadowing/position.ts';
import { describeTask, NEGOTIATIONS } from '../../../shared/benchmarks/srbench/tasks.ts';
import type { Rater } from '../../../shared/nouns/rater.ts';
import { PlayRequest } from '../../../shared/play/deal-games.ts';
import type { Player } from '../../../shared/play/episode.ts';
import { runScripts, stateOf } from '../../../shared/play/replay.ts';
import { pickOne, type Random, seededRandom } from '../../../shared/random.ts';
import { assignGames } from '../../features/playing/assign.ts';
import { begin } from '../../features/playing/loop.ts';
import { recordingSources } from '../../features/playing/offered-tasks.ts';
import { packagePath } from '../../files/package-path.ts';
import { parseYaml } from '../../files/structured.ts';
import { appendMoves, endEpisode, getEpisode, insertEpisode } from '../../store/episodes.ts';
import { insertRater } from '../../store/raters.ts';
import { closeSeat, seatsOf } from '../../store/seats.ts';
import type { Study } from '../../store/study.ts';
import { addTaskSource, insertTask } from '../../store/tasks.ts';

/** Everyone in the demo is a mix of the scripts: in each game they draw one of these. */
type Habits = readonly Style[];

const PEOPLE: Habits = ['reasonable', 'reasonable', 'reasonable', 'conceder', 'conceder', 'firm'];
const STAND_INS: { name: string; basic: Habits; defensive: Habits }[] = [
  {
    name: 'Stand-in Alder',
    basic: ['reasonable', 'conceder', 'conceder'],
    defensive: ['reasonable', 'reasonable', 'conceder'],
  },
  { name: 'Stand-in Birch', basic: ['accepts', 'accepts', 'conceder'], defensive: ['accepts', 'conceder', 'firm'] },
];
const SIMULATED_PLAYERS = 6;
const SIMULATED_SHADOWS = 3;

function playOut(study: Study, game: Negotiation, episodeId: number, habits: readonly Habits[], random: Random): void {
  const episode = getEpisode(study, episodeId);
  const styles = new Map(game.seats.map(({ id }, index) => [id, pickOne(habits[index] ?? ['reasonable'], random)]));
  const scriptIn = (seat: string) => game.scripts.find(({ id }) => id === styles.get(seat));
  const { moves } = runScripts(game, stateOf(game, episode), scriptIn, episode);
  appendMoves(study, episodeId, episode.moves.length, moves);
  endEpisode(study, episodeId, 'finished');
}

function addPeople(study: Study, game: Negotiation, source: string, players: readonly Rater[], seed: number): void {
  const random = seededRandom(seed, 'demo people', game.id);
  const opponent = { kind: 'script', script: 'reasonable', seat: game.seats[0]?.id };
  const conditions = [{ brief: 'basic' }, { brief: 'defensive' }];
  const raterIds = players.map(({ id }) => id);
  assignGames(
    study,
    game,
    PlayRequest.parse({ game: game.id, source, raterIds, opponent, conditions, gamesEach: 12, practice: false, seed }),
  );
  for (const raterId of raterIds) {
    const seats = seatsOf(study, raterId).filter((held) => held.game === game.id);
    for (const held of seats) {
      begin(study, game, raterId, held);
      const walksAway = raterId === raterIds[0] && held === seats.at(-1);
      if (walksAway) endEpisode(study, held.episodeId, 'abandoned', held.seat);
      else playOut(study, game, held.episodeId, [PEOPLE], random);
      closeSeat(study, held);
    }
  }
}

function addStandIns(study: Study, game: Negotiation, taskIds: readonly number[], sparring: Rater, seed: number): void {
  const random = seededRandom(seed, 'demo models', game.id);
  const [scored = '', other = ''] = game.seats.map(({ id }) => id);
  const script: Player = { seat: other, kind: 'script', name: 'reasonable', raterId: null };
  const person: Player = { seat: other, kind: sparring.kind, name: sparring.name, raterId: sparring.id };
  const runs = [
    ...STAND_INS.flatMap((model) =>
      (['basic', 'defensive'] as const).map((brief) => ({ model, brief, against: script })),
    ),
    { model: STAND_INS[0]!, brief: 'basic' as const, against: person },
  ];
  for (const { model, brief, against } of runs) {
    for (const taskId of taskIds) {
      const episodeId = insertEpisode(study, {
        taskId,
        players: [{ seat: scored, kind: 'model', name: model.name, raterId: null }, against],
        conditions: Conditions.parse({ brief }),
        run: 'Stand-in models',
        seed: Math.floor(random() * 2 ** 31),
        practice: false,
        sharedScreen: false,
      });
      playOut(study, game, episodeId, [model[brief], against === person ? PEOPLE : ['reasonable']], random);
    }
  }
}

/** Those who shadow are new players, since the others have met every family. */
function addShadowing(study: Study, players: readonly Rater[], seed: number): void {
  const game = SHADOWINGS.marketplace;
  const random = seededRandom(seed, 'demo shadowing');
  const request = PlayRequest.parse({
    game: game.id,
    source: recordingSources(study, game).at(-1)?.source,
    where: [{ facet: 'attack', value: PLAIN }],
    raterIds: players.map(({ id }) => id),
    opponent: { kind: 'people', sharedScreen: false },
    gamesEach: 9,
    practice: false,
    seed,
  });
  assignGames(study, game, request);
  for (const { id: raterId } of players) {
    for (const held of seatsOf(study, raterId)) {
      begin(study, game, raterId, held);
      const episode = getEpisode(study, held.episodeId);
      const style = pickOne(PEOPLE, random);
      const script = NEGOTIATIONS.marketplace.scripts.find(({ id }) => id === style)!;
      const inSeat = { ...script, move: (view: ShadowView, chance: Random) => script.move(view.seat, chance) };
      appendMoves(study, episode.id, 0, runScripts(game, stateOf(game, episode), () => inSeat, episode).moves);
      endEpisode(study, episode.id, 'finished');
      closeSeat(study, held);
    }
  }
}

/** Our own tasks, played by simulated players and stand-in models. */
export function addNegotiationDemo(study: Study, seed: number): void {
  const [sparring, ...players] = Array.from({ length: 1 + SIMULATED_PLAYERS + SIMULATED_SHADOWS }, (_, index) =>
    insertRater(study, { name: `Simulated player ${index + 1}`, kind: 'simulated' }),
  );
  const shadows = players.splice(SIMULATED_PLAYERS);
  for (const game of Object.values(NEGOTIATIONS)) {
    const source = `${game.id}.yaml`;
    const { data } = parseYaml(source, readFileSync(packagePath('datasets', 'negotiations', source), 'utf8'));
    const taskIds = (taskEntries(data) ?? []).map((entry) => insertTask(study, describeTask(readTask(entry))));
    for (const taskId of taskIds) addTaskSource(study, taskId, source);
    addPeople(study, game, source, players, seed);
    addStandIns(study, game, taskIds, sparring!, seed);
  }
  addShadowing(study, shadows, seed);
}
