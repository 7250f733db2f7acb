import type { MeasuredQuestion } from '../../shared/analysis/measured-question.ts';
import type { Panel } from '../../shared/nouns/rater.ts';
import { tallyPanelAnswers } from './provenance.ts';
import type { Study } from './study.ts';

/** Each credit for "can't tell" that the panel had been told, lowest first; null stands for answers with none on record. */
export function toldCredits(study: Study, { setId, question }: MeasuredQuestion, panel: Panel): (number | null)[] {
  const own = tallyPanelAnswers(study).filter(
    (row) => row.setId === setId && row.question === question && row.kind === panel,
  );
  return [...new Set(own.map(({ toldCredit }) => toldCredit))];
}
