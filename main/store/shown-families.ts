import type { Study } from './study.ts';

/** By item, the task family of the episode that it shows. Whoever reads the item learns that family's secrets. */
export function familiesShownByItem(study: Study): Map<number, string> {
  const select = study.sql<{ itemId: number; family: string }>(`
    SELECT item_id AS itemId, family FROM episode_item
    JOIN live_episode AS episode ON episode.id = episode_id JOIN task ON task.id = task_id`);
  return new Map(select.all().map(({ itemId, family }) => [itemId, family]));
}
