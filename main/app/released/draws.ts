import type { RoundRequest } from '../../../shared/rounds/request.ts';
import { OUTER_FACETS } from '../../../shared/rounds/select.ts';
import type { OwnerContext, Procedure } from '../../features/procedure.ts';
import { roundProcedures } from '../../features/rounds/procedures.ts';
import { withResult } from './with-result.ts';

/** Release 0.1.0 balances cluster and gold unasked, and the same request still draws the same items. */
const alwaysBalanced = <Output>(procedure: Procedure<OwnerContext, typeof RoundRequest, Output>): typeof procedure => ({
  ...procedure,
  run: (context, request) => procedure.run(context, { ...request, balanceBy: [...OUTER_FACETS, ...request.balanceBy] }),
});

const withoutOuter = (facets: readonly string[]) => facets.filter((facet) => !OUTER_FACETS.includes(facet));

/** Release 0.1.0 calls a round a draw. */
export const releasedDrawProcedures = {
  describeDraws: withResult(roundProcedures.describeRounds, ({ rounds, facets }) => ({
    draws: rounds,
    facets: withoutOuter(facets),
  })),
  previewDraw: alwaysBalanced(roundProcedures.previewRound),
  makeDraw: alwaysBalanced(roundProcedures.drawRound),
  undoDraw: roundProcedures.undoRound,
};
