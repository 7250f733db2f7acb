import { pseudonymOf } from '../../../shared/nouns/rater.ts';
import type { Episode, SeatedPlayer } from '../../../shared/play/episode.ts';
import type { Game } from '../../../shared/play/game.ts';
import { asItStands } from '../../../shared/play/replay.ts';
import type { Cell, ExportTable } from '../../../shared/report.ts';
import { isRecord } from '../../../shared/tables/table.ts';
import { iterateEpisodes } from '../../store/episodes.ts';
import type { Study } from '../../store/study.ts';
import { GAMES } from '../games.ts';
import { conditionsText, resultOf } from './summary.ts';

const FIRST_COLUMNS = ['episode', 'game', 'run', 'task', 'task_key', 'family', 'status'];

function nameOf({ raterId, name, kind }: SeatedPlayer, pseudonyms: boolean): string {
  return pseudonyms && raterId !== null && kind !== 'script' ? pseudonymOf({ id: raterId, name, kind }) : name;
}

const snakeCase = (name: string) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

function rowOf(game: Game, episode: Episode, pseudonyms: boolean): Map<string, Cell> {
  const { stage, scores } = resultOf(game, episode);
  const { task } = episode;
  const first = [episode.id, game.id, episode.run, task.name, task.key, task.family, stage];
  const row = new Map<string, Cell>(FIRST_COLUMNS.map((column, index) => [column, first[index] ?? null]));
  for (const [index, player] of episode.players.entries()) {
    const column = ['player', 'opponent'][index] ?? `player_${index + 1}`;
    row.set(column, nameOf(player, pseudonyms)).set(`${column}_kind`, player.kind);
    row.set(`${column}_seat`, player.seat).set(`${column}_exposure`, player.exposure);
  }
  row.set('abandoned_by', episode.abandonedBy).set('moves', episode.moves.length);
  row.set('conditions', conditionsText(game, episode));
  for (const [name, value] of Object.entries(isRecord(episode.conditions) ? episode.conditions : {})) {
    row.set(snakeCase(name), typeof value === 'number' || typeof value === 'boolean' ? value : String(value));
  }
  for (const [name, value] of Object.entries({ ...task.facets, ...scores })) row.set(name, value);
  return row;
}

/** One row an episode that is over. Games differ in their conditions and scores, so the columns are those in use. */
export function episodesTable(study: Study, { pseudonyms }: { pseudonyms: boolean }): ExportTable {
  const rows = GAMES.flatMap((game) =>
    iterateEpisodes(study, game.id)
      .filter(({ status }) => status !== 'open')
      .map((episode) => rowOf(game, asItStands(game, episode), pseudonyms))
      .toArray(),
  );
  const header = [...new Set([...FIRST_COLUMNS, ...rows.flatMap((row) => [...row.keys()])])];
  return { header, rows: rows.map((row) => header.map((column) => row.get(column) ?? null)) };
}
