import { refuse } from '../../../shared/errors.ts';
import type { Rater } from '../../../shared/nouns/rater.ts';
import { dealGames, type PlayRequest } from '../../../shared/play/deal-games.ts';
import type { Player } from '../../../shared/play/episode.ts';
import type { Game } from '../../../shared/play/game.ts';
import { seededRandom } from '../../../shared/random.ts';
import { plural, quoted, quotedList } from '../../../shared/text.ts';
import { familiesShownByItem } from '../../store/episode-items.ts';
import { itemsMetBy } from '../../store/rounds.ts';
import { insertEpisode } from '../../store/episodes.ts';
import { recordGameRound } from '../../store/game-rounds.ts';
import { logChange } from '../../store/owner-log.ts';
import { getRater } from '../../store/raters.ts';
import { familiesPlayedBy, seatsOf } from '../../store/seats.ts';
import type { Study } from '../../store/study.ts';
import { findTaskId, insertTask } from '../../store/tasks.ts';
import { barOn } from '../rounds/shortfalls.ts';
import { chosenTasks, peopleOnTasks, storedTaskId } from './offered-tasks.ts';
import { checkSeated, conditionsFor } from './seating.ts';

const MOST_TASK_WARNINGS = 5;

/** The seats that the request gives to people. */
function seatsForPeople(study: Study, game: Game, { opponent }: PlayRequest): string[] {
  const seats = game.seats.map(({ id }) => id);
  if (opponent.kind === 'people') return seats;
  if (!seats.includes(opponent.seat)) refuse(`${game.title} has no seat called ${quoted(opponent.seat)}.`);
  if (opponent.kind === 'model') checkSeated(study, game, opponent.model);
  else if (!game.scripts.some(({ id }) => id === opponent.script))
    refuse(`There is no script called ${quoted(opponent.script)}.`);
  return [opponent.seat];
}

/** What a request would deal, and what the owner should know first. Writes nothing. */
export function planGames(study: Study, game: Game, request: PlayRequest) {
  const seats = seatsForPeople(study, game, request);
  const raters = [...new Set(request.raterIds)].map((id) => getRater(study, id));
  if (raters.some(({ kind }) => kind === 'model')) refuse('Games are assigned to people, not to models.');
  const barred = raters.filter(({ id }) => barOn(study, id)).map(({ name }) => name);
  if (barred.length > 0) refuse(`Leave out ${quotedList(barred)}: excluded, or failed the qualification.`);
  if (raters.length < seats.length) refuse(`Choose at least ${seats.length} people, so that they can play each other.`);
  const variants = request.conditions.map((conditions) => {
    const parsed = game.conditionsSchema.safeParse(conditions);
    return parsed.success
      ? parsed.data
      : refuse(`These conditions cannot be played: ${parsed.error.issues[0]?.message}.`);
  });
  const tasks = chosenTasks(study, game, request);
  const shown = familiesShownByItem(study);
  const people = raters.map(({ id }) => ({
    id,
    families: [
      ...familiesPlayedBy(study, id),
      ...itemsMetBy(study, id).flatMap((item) => item.family ?? shown.get(item.id) ?? []),
    ],
    taskIds: seatsOf(study, id).map(({ taskId }) => taskId),
    seatLead: seatsOf(study, id)
      .filter((held) => held.game === game.id && !held.practice)
      .reduce((lead, { seat }) => lead + (seat === seats[0] ? 1 : -1), 0),
  }));
  const covered = peopleOnTasks(study, tasks, seats[0]!);
  const games = dealGames({ tasks, people, covered, peoplePerGame: seats.length }, request);

  const families = new Set(tasks.map(({ family }) => family)).size;
  const short = raters.filter(
    ({ id }) => games.filter(({ raterIds }) => raterIds.includes(id)).length < request.gamesEach,
  );
  const shortfall =
    `${quotedList(short.map(({ name }) => name))} would get fewer than ${plural(request.gamesEach, 'game')}: ` +
    `too few ${request.relaxFamilies ? 'tasks' : 'families'} remain${seats.length > 1 ? ', or too few partners' : ''}. ` +
    `The ${plural(tasks.length, 'task')} here fall into ${plural(families, 'family', 'families')} (tasks that give each other away), and nobody plays a ` +
    `${request.relaxFamilies ? 'task twice' : 'family twice, or one that they have rated or audited'}. Import more tasks, or ask for fewer games.`;
  const dealt = new Set(games.map(({ taskId }) => taskId));
  const taskWarnings = tasks.flatMap(({ id, name, content }) => {
    const warning = dealt.has(id) && game.taskWarning?.(game.taskSchema.parse(content));
    return warning ? [`Task ${quoted(name)}. ${warning}`] : [];
  });
  const warnings = [...(short.length > 0 ? [shortfall] : []), ...taskWarnings.slice(0, MOST_TASK_WARNINGS)];
  return { seats, raters, variants, games, offered: tasks, tasks: dealt.size, warnings };
}

function practiceTaskId(study: Study, game: Game): number {
  const head = { game: game.id, key: 'practice', name: 'Practice', family: 'practice', facets: {} };
  return findTaskId(study, head) ?? insertTask(study, { ...head, content: game.practiceTask });
}

/** Deals the games. A person's first game in a seat comes after a practice game in it. */
export function assignGames(study: Study, game: Game, request: PlayRequest): { games: number; warnings: string[] } {
  return study.write(() => {
    const { seats, raters, variants, games, offered, warnings } = planGames(study, game, request);
    if (games.length === 0) refuse(warnings[0] ?? 'There is nothing to assign.');
    const { opponent } = request;
    const random = seededRandom(request.seed, 'episodes');
    const episodeIds: number[] = [];
    const add = (taskId: number, people: Map<string, Rater>, asked: unknown, practice: boolean) => {
      const script = !practice && opponent.kind === 'script' ? opponent.script : game.scripts[0]?.id;
      const players = game.seats.map(({ id: seat }): Player => {
        const rater = people.get(seat);
        if (!rater && !practice && opponent.kind === 'model')
          return { seat, kind: 'model', name: opponent.model, raterId: null };
        return { seat, kind: rater?.kind ?? 'script', name: rater?.name ?? script ?? '', raterId: rater?.id ?? null };
      });
      const conditions = conditionsFor(study, game, players, asked);
      const sharedScreen = !practice && opponent.kind === 'people' && opponent.sharedScreen;
      const seed = Math.floor(random() * 2 ** 31);
      const episode = { taskId, players, conditions, practice, sharedScreen, seed, run: 'Played in Juryroom' };
      episodeIds.push(insertEpisode(study, episode));
    };

    const canPractise = game.practiceTask !== undefined && (game.scripts.length > 0 || game.seats.length === 1);
    for (const { taskId, raterIds, variant } of games) {
      const people = new Map(seats.map((seat, index) => [seat, raters.find(({ id }) => id === raterIds[index])!]));
      for (const [seat, rater] of request.practice && canPractise ? people : []) {
        if (seatsOf(study, rater.id).some((held) => held.game === game.id && held.seat === seat)) continue;
        add(practiceTaskId(study, game), new Map([[seat, rater]]), variants[variant], true);
      }
      const task = offered.find(({ id }) => id === taskId)!;
      add(storedTaskId(study, task), people, variants[variant], false);
    }
    recordGameRound(study, episodeIds);
    const described = variants.map((conditions) => game.describeConditions(conditions)).join('; or ');
    const relaxed = request.relaxFamilies ? ' A family may be met more than once.' : '';
    const dealt = `${plural(games.length, 'game')} of ${game.title.toLowerCase()}`;
    logChange(
      study,
      `Assigned ${dealt} from ${quoted(request.source)} (${described}), seed ${request.seed}.${relaxed}`,
    );
    return { games: games.length, warnings };
  });
}
