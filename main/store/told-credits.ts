import type { MeasuredQuestion } from '../../shared/analysis/measured-question.ts';
import type { Panel } from '../../shared/nouns/rater.ts';
import { keptUntilChanged } from './kept.ts';
import type { Study } from './study.ts';

const loaded = keptUntilChanged(() => new Map<string, (number | null)[]>());

/** Each credit for "can't tell" that the panel had been told, lowest first; null stands for answers with none on record. */
export function toldCredits(study: Study, { setId, question }: MeasuredQuestion, panel: Panel): (number | null)[] {
  const select = study.sql<number | null>(`
    SELECT DISTINCT told_credit FROM active_answer
    WHERE rater_id IN (SELECT id FROM live_rater WHERE kind = ?) AND question = ?
      AND EXISTS (SELECT 1 FROM item WHERE item.id = item_id AND set_id = ?)
    ORDER BY told_credit`);
  const [kept, key] = [loaded(study), JSON.stringify([panel, question, setId])];
  if (!kept.has(key)) kept.set(key, select.pluck().all(panel, question, setId));
  return kept.get(key)!;
}
