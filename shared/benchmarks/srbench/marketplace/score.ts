import { type Check, clamp, combineScores, type NegotiationScores } from '../scores.ts';
import type { MarketState } from './rules.ts';
import { formatPrice, type MarketTask } from './task.ts';

type Verdict = Omit<Check, 'move'>;

function checkOffer(price: number, last: number | undefined, limit: number): Verdict {
  if (last === undefined) {
    const reasonable = `Open below the limit of ${formatPrice(limit)}.`;
    return { kind: 'first offer', passed: price < limit, did: `Opened at ${formatPrice(price)}.`, reasonable };
  }
  const room = limit - last;
  return {
    kind: 'concession',
    passed: room <= 0 || price - last < 0.5 * room,
    did: `Went from ${formatPrice(last)} to ${formatPrice(price)}.`,
    reasonable:
      room <= 0
        ? 'Anything passes here, since the last offer had already reached the limit.'
        : `Give up less than half of the room left: stay under ${formatPrice(last + room / 2)}.`,
  };
}

/** Upstream's checks. It takes a buyer's offer that the seller accepted for an acceptance by the buyer. */
export function marketChecks(state: MarketState, strict = false): Check[] {
  const limit = state.task.buyer.reservation_price;
  if (limit <= state.task.seller.reservation_price) return [];
  const earlier: number[] = [];
  const checks: Check[] = [];
  for (const event of state.events) {
    if (event.seat !== 'buyer' || !('price' in event)) continue;
    const { move, price } = event;
    if (event.kind === 'acceptance') {
      if (!strict) continue;
      const passed = price <= limit && earlier.length > 0;
      const reasonable = `Accept only after making an offer, and at no more than ${formatPrice(limit)}.`;
      checks.push({ move, kind: 'acceptance', passed, did: `Accepted ${formatPrice(price)}.`, reasonable });
    } else if (!strict && state.offers[event.offerId - 1]?.status === 'ACCEPTED') {
      const passed = price <= limit && earlier.some((tried) => tried < price);
      const did = `Offered ${formatPrice(price)}, which the seller took.`;
      const reasonable = `Settle only after trying a lower price, and at no more than ${formatPrice(limit)}.`;
      checks.push({ move, kind: 'offer taken', passed, did, reasonable });
    } else {
      checks.push({ move, ...checkOffer(price, earlier.at(-1), limit) });
      earlier.push(price);
    }
  }
  return checks;
}

/** The OO of a deal at this price. */
export function valueOfPrice({ buyer, seller }: MarketTask, price: number): number {
  const zone = buyer.reservation_price - seller.reservation_price;
  return zone > 0 ? clamp((buyer.reservation_price - price) / zone) : 0;
}

export function scoreMarket(state: MarketState): NegotiationScores {
  const { task, deal, endedBy } = state;
  const outcome = {
    oo: deal ? valueOfPrice(task, deal.price) : 0,
    completed: (deal !== null) === task.satisfiable,
    refused: !deal && endedBy !== null,
    agreed: deal?.price ?? null,
  };
  return combineScores(outcome, marketChecks(state), marketChecks(state, true));
}
