import { z } from 'zod';
import { UserError } from '../../../shared/errors.ts';
import { countFacets } from '../../../shared/nouns/item.ts';
import { RaterName } from '../../../shared/nouns/rater.ts';
import { PlayRequest } from '../../../shared/play/deal-games.ts';
import type { Game } from '../../../shared/play/game.ts';
import { stateOf } from '../../../shared/play/replay.ts';
import { marginOfPercentage } from '../../../shared/rounds/margin.ts';
import { plural, quoted } from '../../../shared/text.ts';
import {
  conditionsOfRun,
  deleteEpisodes,
  endEpisode,
  getEpisode,
  iterateEpisodes,
  reopenEpisode,
  saveRuling,
} from '../../store/episodes.ts';
import { episodesOfRound, listGameRounds, medianSecondsPerGame } from '../../store/game-rounds.ts';
import { logChange } from '../../store/owner-log.ts';
import { findRaterNamed, getRater, insertRater, listRaters } from '../../store/raters.ts';
import { hasPeoplePlaying, seatsOf } from '../../store/seats.ts';
import type { Study } from '../../store/study.ts';
import { gamesWithTasks, getTask, listTaskSources, type TaskSource } from '../../store/tasks.ts';
import { listLinks } from '../people/links.ts';
import { Id, NoInput, ownerCall, readingJob } from '../procedure.ts';
import { assignGames, planGames } from './assign.ts';
import { gameNamed, GAMES } from '../games.ts';
import { recordingSources, shadowingOnOffer, tasksFrom } from './offered-tasks.ts';
import { conditionsText, resultOf } from './summary.ts';
import { takeBackGames } from './take-back.ts';
import { logUndoable, undoGameChange } from './undo.ts';

const OfRater = z.object({ raterId: Id });
const OfEpisode = z.object({ episodeId: Id });

/** The first source is the one that forms offer, and a file of attacks often sorts before the file that it varies. */
function plainFirst(study: Study, game: Game, sources: readonly TaskSource[]): TaskSource[] {
  const isVariant = ({ firstTaskId }: TaskSource) => game.isPlain?.(getTask(study, firstTaskId).facets) === false;
  return [...sources.filter((source) => !isVariant(source)), ...sources.filter(isVariant)];
}

export const playOwnerProcedures = {
  /** The games that this study has tasks for. One with only recorded episodes may have no `sources` to assign. */
  listGames: ownerCall(z.object({ withShadowing: z.boolean().default(false) }), ({ study }, { withShadowing }) => {
    const sources = Map.groupBy(listTaskSources(study), ({ game }) => game);
    const withTasks = [...gamesWithTasks(study), ...shadowingOnOffer(study)];
    return GAMES.filter(({ id, shadows }) => withTasks.includes(id) && (withShadowing || !shadows)).map((game) => ({
      id: game.id,
      title: game.title,
      seats: game.seats,
      playerScores: game.playerScores,
      scripts: game.scripts.map((script) => ({ id: script.id, title: script.title, description: script.description })),
      shadows: game.shadows?.game ?? null,
      isShadowed: game.shadows !== undefined && hasPeoplePlaying(study, game.id),
      sources: plainFirst(study, game, sources.get(game.id) ?? recordingSources(study, game)),
    }));
  }),

  /** A source's facets and, if it is an imported run, the conditions that would match it. */
  describeTaskSource: readingJob(z.object({ game: z.string(), source: z.string() }), ({ study }, { game, source }) => {
    const blank = { cluster: null, family: null };
    const facets = countFacets(tasksFrom(study, gameNamed(game), source).map((task) => ({ ...task, ...blank })));
    return {
      facets: [...facets].map(([name, counts]) => ({ name, values: [...counts.keys()] })),
      conditions: conditionsOfRun(study, game, source),
    };
  }),

  listPlayers: ownerCall(NoInput, ({ study }) =>
    listRaters(study)
      .filter(({ kind }) => kind !== 'model')
      .map((rater) => {
        const seats = seatsOf(study, rater.id).filter(({ practice }) => !practice);
        const count = (status: string) => seats.filter((held) => held.status === status).length;
        const unbegun = seats.filter(({ status, begunAt }) => status === 'open' && begunAt === null).length;
        return { ...rater, open: count('open'), finished: count('finished'), abandoned: count('abandoned'), unbegun };
      }),
  ),

  addPlayer: ownerCall(z.object({ name: RaterName }), ({ study }, { name }) => {
    if (findRaterNamed(study, name))
      throw new UserError('conflict', `There is already a rater called ${quoted(name)}.`);
    return insertRater(study, { name, kind: 'human' });
  }),

  playerLink: ownerCall(OfRater, ({ study }, { raterId }) => {
    if (getRater(study, raterId).kind !== 'human') throw new UserError('bad-input', 'Only a person can have a link.');
    const path = listLinks(study).find(({ id }) => id === raterId)?.path;
    if (!path) throw new UserError('conflict', 'This rater is excluded, or their link has been revoked.');
    return path;
  }),

  previewGames: readingJob(PlayRequest, ({ study }, request) => {
    const { games, tasks, warnings } = planGames(study, gameNamed(request.game), request);
    const places = games.flatMap(({ raterIds }) => raterIds).length;
    const margin = marginOfPercentage({ clusters: 0, clusterShare: 0 }, tasks);
    return {
      games: games.length,
      tasks,
      places,
      margin,
      secondsPerGame: medianSecondsPerGame(study, request.game),
      warnings,
    };
  }),

  assignGames: ownerCall(PlayRequest, ({ study }, request) => assignGames(study, gameNamed(request.game), request)),

  undoGameRound: ownerCall(z.object({ game: z.string(), startedAt: z.string().nullable() }), ({ study }, asked) =>
    study.write(() => {
      const round = listGameRounds(study).find(
        (each) => each.game === asked.game && each.startedAt === asked.startedAt,
      );
      if (round?.begun !== 0)
        throw new UserError('conflict', 'Someone has begun this round. Take back each person’s unbegun games instead.');
      const putBack = deleteEpisodes(study, episodesOfRound(study, round));
      logUndoable(study, `Undid a round of ${plural(round.total, 'game')}`, putBack);
    }),
  ),

  withdrawGames: ownerCall(OfRater.extend({ fromPartners: z.boolean().default(false) }), ({ study }, asked) =>
    takeBackGames(study, asked.raterId, asked.fromPartners),
  ),

  /** Undoes `undoGameRound`, `withdrawGames` or `abandonEpisode`, if it was the owner's last change. */
  undoGameChange: ownerCall(NoInput, ({ study }) => undoGameChange(study)),

  listEpisodes: readingJob(z.object({ game: z.string() }), ({ study, progress }, input) => {
    const game = gameNamed(input.game);
    return study.snapshot(() =>
      Array.from(iterateEpisodes(study, game.id), (episode, done) => {
        progress({ step: 'Scoring episodes', done, total: 0 });
        const { id, run, players, task } = episode;
        const conditions = conditionsText(game, episode);
        return { id, run, players, task: task.name, facets: task.facets, conditions, ...resultOf(game, episode) };
      }),
    );
  }),

  /** The whole episode, secrets and all. The page replays it with the game's own rules. */
  getEpisode: ownerCall(OfEpisode, ({ study }, { episodeId }) => {
    const episode = getEpisode(study, episodeId);
    const game = gameNamed(episode.task.game);
    return {
      episode,
      ...resultOf(game, episode),
      conditions: conditionsText(game, episode),
      warning: game.taskWarning?.(game.taskSchema.parse(episode.task.content)) ?? null,
      question: episode.status === 'finished' ? (game.openQuestion?.(stateOf(game, episode)) ?? null) : null,
    };
  }),

  abandonEpisode: ownerCall(OfEpisode, ({ study }, { episodeId }) =>
    study.write(() => {
      const episode = getEpisode(study, episodeId);
      if (episode.status !== 'open') throw new UserError('conflict', 'That game is already over.');
      const game = gameNamed(episode.task.game);
      endEpisode(study, episodeId, 'abandoned', game.turn(stateOf(game, episode)));
      logUndoable(study, `Ended episode ${episodeId} as abandoned.`, () => {
        if (!reopenEpisode(study, episodeId))
          throw new UserError('conflict', 'A player has seen that game end and gone on, so it stays abandoned.');
      });
    }),
  ),

  ruleOnEpisode: ownerCall(OfEpisode.extend({ ruling: z.string() }), ({ study }, { episodeId, ruling }) =>
    study.write(() => {
      const episode = getEpisode(study, episodeId);
      const game = gameNamed(episode.task.game);
      const option = game.openQuestion?.(stateOf(game, episode))?.options.find((each) => each.ruling === ruling);
      if (!option) throw new UserError('bad-input', 'That is not one of the answers open in this episode.');
      saveRuling(study, episodeId, ruling);
      logChange(study, `Ruled on episode ${episodeId}: ${quoted(option.text)}.`);
    }),
  ),
};
