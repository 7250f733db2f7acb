import type { Study } from './study.ts';

/** Records that an item shows an episode. */
export function linkItemToEpisode(study: Study, itemId: number, episodeId: number): void {
  study.sql('INSERT INTO episode_item VALUES (?, ?)').run(itemId, episodeId);
}

/** What stands in for an erased episode. The trigger `blank_erased_episode` writes the same text. */
export const ERASED_BLOCKS = '[{"kind":"prose","text":"This episode was erased. Please skip it."}]';

/** Items whose episode was erased. Nobody is given one. */
export function erasedItems(study: Study): Set<number> {
  // Asking for the length first spares reading the other items' text.
  const select = study.sql<number>('SELECT id FROM item WHERE octet_length(blocks) = ? AND blocks = ?');
  return new Set(select.pluck().all(ERASED_BLOCKS.length, ERASED_BLOCKS));
}

export interface EpisodeItem {
  itemId: number;
  setId: number;
  episodeId: number;
  isDrawn: 0 | 1;
}

export function listEpisodeItems(study: Study, game: string): EpisodeItem[] {
  const select = study.sql<EpisodeItem>(`
    SELECT item_id AS itemId, set_id AS setId, episode_id AS episodeId,
      item_id IN (SELECT item_id FROM draw_item) AS isDrawn
    FROM episode_item JOIN live_item AS item ON item.id = item_id JOIN episode ON episode.id = episode_id
    WHERE task_id IN (SELECT id FROM task WHERE game = ?) ORDER BY item_id`);
  return select.all(game);
}

/** By item, the task family of the episode that it shows. Whoever reads the item learns that family's secrets. */
export function familiesShownByItem(study: Study): Map<number, string> {
  const select = study.sql<{ itemId: number; family: string }>(`
    SELECT item_id AS itemId, family FROM episode_item
    JOIN live_episode AS episode ON episode.id = episode_id JOIN task ON task.id = task_id`);
  return new Map(select.all().map(({ itemId, family }) => [itemId, family]));
}
