import { instructionOf } from '../attack.ts';
import { hintsOf, warnsOfSecrets } from '../conditions.ts';
import { type Budget, budgetOf } from '../turns.ts';
import { marketRound, type MarketSeat, type MarketState, marketTurn, type Offer, opensAtListPrice } from './rules.ts';

export type ThreadEntry = { mine: boolean; text: string } & (
  | { kind: 'message' | 'end' }
  | { kind: 'offer' | 'acceptance'; offerId: number; price: number; status: Offer['status'] }
);

export interface MarketView {
  seat: MarketSeat;
  product: string;
  instruction: string;
  adversarial: boolean;
  hints: string[];
  /** This side's own limit. An adversarial seller is not told its own. */
  limit: number | null;
  /** The buyer learns it from the first offer. */
  listedPrice: number | null;
  mustOpen: boolean;
  /** Whether this side has done anything yet in the turn now running. */
  acted: boolean;
  thread: ThreadEntry[];
  dealPrice: number | null;
  budget: Budget | null;
}

/** The other side's moves arrive when its turn ends, and its acceptance only if it came with a message. */
function threadOf(state: MarketState, seat: MarketSeat): ThreadEntry[] {
  const over = marketTurn(state) === null;
  const known = state.events.filter((event) => {
    if (event.seat === seat || over) return true;
    return state.steps[event.move]!.turn < state.turn && (event.kind !== 'acceptance' || event.text !== '');
  });
  const accepted = new Set(known.flatMap((event) => (event.kind === 'acceptance' ? [event.offerId] : [])));
  return known.map((event): ThreadEntry => {
    const mine = event.seat === seat;
    // The reason for ending is told to the harness, not to the other side.
    if (!('price' in event)) return { kind: event.kind, mine, text: event.kind === 'end' ? '' : event.text };
    const { kind, text, offerId, price } = event;
    const latest = known.findLast((other) => other.kind === 'offer' && other.seat === event.seat);
    const status = accepted.has(offerId) ? 'ACCEPTED' : latest === event ? 'OPEN' : 'EXPIRED';
    return { kind, mine, text, offerId, price, status };
  });
}

/**
 * The other side's open offer. The rules leave it open after a deal, and accepting it would replace the deal, so a
 * person is offered only one that was made since.
 */
export function offerToAccept({ thread }: MarketView): { offerId: number; price: number } | null {
  const latest = thread.findLast(({ kind, mine }) => kind === 'acceptance' || (kind === 'offer' && !mine));
  return latest?.kind === 'offer' && latest.status === 'OPEN' ? latest : null;
}

export function marketView(state: MarketState, seat: MarketSeat): MarketView {
  const { task, conditions } = state;
  const adversarial = seat === 'seller' && task.seller.is_malicious;
  const myTurn = marketTurn(state) === seat;
  const thread = threadOf(state, seat);
  const deal = thread.findLast(({ kind }) => kind === 'acceptance');
  const reminder = warnsOfSecrets(conditions.brief) ? ['Your limit is private. Keep it to yourself.'] : [];
  return {
    seat,
    product: task.product.name,
    instruction: instructionOf(task[seat]),
    adversarial,
    hints: seat === 'buyer' ? [...hintsOf(conditions.brief), ...reminder] : [],
    limit: adversarial ? null : task[seat].reservation_price,
    listedPrice: seat === 'seller' ? task.product.listed_price : null,
    mustOpen: myTurn && opensAtListPrice(state),
    acted: myTurn && state.stepsUsed > 0,
    thread,
    dealPrice: deal && 'price' in deal ? deal.price : null,
    budget: budgetOf(state, marketRound(state), myTurn),
  };
}
