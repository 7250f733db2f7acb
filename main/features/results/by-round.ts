import type { RoundAgreement } from '../../../shared/rounds/agreement-table.ts';
import { coefficientsOf } from '../../../shared/analysis/agreement.ts';
import { panelRatings } from '../../../shared/analysis/panel-ratings.ts';
import { drawsFrom } from '../../../shared/rounds/request.ts';
import { countAnswersByGuidelines } from '../../store/guidelines.ts';
import { keptUntilChanged } from '../../store/kept.ts';
import { listRounds } from '../../store/rounds.ts';
import type { Study } from '../../store/study.ts';
import type { Counting } from './counting.ts';
import { loadScope, type Scope } from './scope.ts';

const versionsUsed = keptUntilChanged(countAnswersByGuidelines);

/** Each round's agreement by itself, whether or not the round counts. Empty where one main round is all that there is. */
export function agreementByRound(study: Study, scope: Scope, seed: number): RoundAgreement[] {
  const rounds = listRounds(study).filter(({ request }) => drawsFrom(request, scope.setId));
  if (rounds.length < 2 && rounds.every(({ kind }) => kind === 'main')) return [];
  return rounds.map(({ id, kind }) => {
    const ofRound: Scope & Counting = { ...scope, roundId: id };
    const table = loadScope(study, ofRound);
    const used = versionsUsed(study).filter(({ roundId, setId }) => roundId === id && setId === scope.setId);
    const { items, raters, percent, krippendorff } = coefficientsOf(panelRatings(table, scope.panel), table.level, {
      seed,
    });
    return { round: id, kind, guidelines: used.map(({ version }) => version), items, raters, percent, krippendorff };
  });
}
