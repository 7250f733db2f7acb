import type { MeasuredQuestion } from '../../shared/analysis/measured-question.ts';
import type { Panel } from '../../shared/nouns/rater.ts';
import type { Study } from './study.ts';

/** Each d that the panel had been told when it answered, lowest first; null stands for answers with none on record. */
export function toldCredits(study: Study, { setId, question }: MeasuredQuestion, panel: Panel): (number | null)[] {
  const select = study.sql<number | null>(`
    SELECT DISTINCT told_credit FROM current_answer
    WHERE rater_id IN (SELECT id FROM live_rater WHERE kind = ?) AND question = ?
      AND EXISTS (SELECT 1 FROM item WHERE item.id = item_id AND set_id = ?)
    ORDER BY told_credit`);
  return select.pluck().all(panel, question, setId);
}
