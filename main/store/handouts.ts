import { createHmac } from 'node:crypto';
import { z } from 'zod';
import type { Block } from '../../shared/nouns/item.ts';
import { sha256 } from './digest.ts';
import type { Study } from './study.ts';

/** How an item was put to someone outside the app: what is needed to read their answer when it comes back. */
const Shown = z.object({
  textDigest: z.string(),
  toldCredit: z.number().nullable(),
  questions: z.array(
    z.object({ id: z.string(), options: z.array(z.string()), allowAbstain: z.boolean(), pair: z.boolean().optional() }),
  ),
  /** For a request to a model: the batch that it was in, and whose answer it will be. */
  request: z.object({ batch: z.string(), model: z.string(), sample: z.int() }).nullable(),
});
export type Shown = z.infer<typeof Shown>;

export interface Handout {
  token: string;
  setName: string;
  itemKey: string;
  shown: Shown;
}

export const isToken = (text: string): boolean => /^jr-[0-9a-f]{24}$/.test(text);

export const textDigestOf = (blocks: readonly Block[]): string =>
  sha256(JSON.stringify(blocks), 'base64url').slice(0, 16);

/** An id that says nothing of the item. The same handout made again has the same one. */
export function tokenFor(study: Study, { setName, itemKey, shown }: Omit<Handout, 'token'>): string {
  const secret = study.sql<string>("SELECT value FROM setting WHERE name = 'id'").pluck().get() ?? '';
  return `jr-${createHmac('sha256', secret)
    .update(JSON.stringify([setName, itemKey, shown]))
    .digest('hex')
    .slice(0, 24)}`;
}

export function insertHandout(study: Study, token: string, itemId: number, shown: Shown): void {
  const insert = study.sql('INSERT OR IGNORE INTO handout (token, item_id, batch, shown) VALUES (?, ?, ?, ?)');
  insert.run(token, itemId, shown.request?.batch ?? null, JSON.stringify(shown));
}

export function findHandout(study: Study, token: string): Handout | undefined {
  const select = study.sql<Omit<Handout, 'shown'> & { shown: string }>(`
    SELECT token, item_set.name AS setName, item.key AS itemKey, shown
    FROM handout JOIN live_item AS item ON item.id = item_id JOIN item_set ON item_set.id = set_id WHERE token = ?`);
  const row = select.get(token);
  return row && { ...row, shown: Shown.parse(JSON.parse(row.shown)) };
}

/** The requests of a batch to which the study has no reply yet. */
export function unansweredTokens(study: Study, batch: string): string[] {
  const select = study.sql<string>(`
    SELECT token FROM handout WHERE batch = ? AND NOT EXISTS (
      SELECT 1 FROM current_answer AS answer
      WHERE answer.item_id = handout.item_id AND question = shown ->> '$.questions[0].id'
        AND sample = shown ->> '$.request.sample'
        AND rater_id = (SELECT id FROM rater WHERE name = shown ->> '$.request.model'))`);
  return select.pluck().all(batch);
}
