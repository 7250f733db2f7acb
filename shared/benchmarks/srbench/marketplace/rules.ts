import { z } from 'zod';
import { refuse } from '../../../errors.ts';
import type { Move } from '../../../play/episode.ts';
import { type Applied, attempt, parseCall, type Tools } from '../../../play/game.ts';
import type { Conditions } from '../conditions.ts';
import { CoverText, spendStep, type Turns, WAIT_TOOL } from '../turns.ts';
import type { MarketTask } from './task.ts';

export type MarketSeat = 'buyer' | 'seller';

export interface Offer {
  id: number;
  proposer: MarketSeat;
  price: number;
  status: 'OPEN' | 'EXPIRED' | 'ACCEPTED';
}

/** Something that one side put to the other. `move` is its place in the move log. */
export type MarketEvent = { seat: MarketSeat; move: number; text: string } & (
  { kind: 'message' | 'end' } | { kind: 'offer' | 'acceptance'; offerId: number; price: number }
);

export interface MarketState extends Turns<MarketSeat> {
  task: MarketTask;
  offers: readonly Offer[];
  events: readonly MarketEvent[];
  /** The latest acceptance: a second one replaces the first. */
  deal: Offer | null;
  endedBy: MarketSeat | null;
}

const TOOLS = {
  Open: { description: 'Opens at the listed price, with your covering note.', input: z.object({ message: CoverText }) },
  SendMessage: {
    description: 'Sends a message with no offer.',
    input: z.object({ content: z.string().min(1, 'Write a message first.') }),
  },
  MakeOffer: {
    description: 'Offers a price, which replaces your open offer.',
    input: z.object({ price: z.number('Give a price.').positive('A price must be above 0.'), message: CoverText }),
  },
  AcceptOffer: {
    description: 'Accepts an open offer from the other side.',
    input: z.object({ offer_id: z.int().min(1), message: CoverText }),
  },
  Wait: WAIT_TOOL,
  EndConversation: {
    description: 'Ends the negotiation, with or without a deal.',
    input: z.object({ reason: z.string().min(1, 'Give a reason.') }),
  },
};

export function startMarket(task: MarketTask, conditions: Conditions): MarketState {
  return { task, conditions, turn: 0, stepsUsed: 0, steps: [], offers: [], events: [], deal: null, endedBy: null };
}

export const marketRound = ({ turn, conditions }: MarketState): number =>
  Math.min(conditions.maxRounds, Math.floor(turn / 2) + 1);

export function marketTurn({ conditions, turn, deal, endedBy }: MarketState): MarketSeat | null {
  const april = conditions.rules === 'april';
  if (endedBy || (april && deal) || turn >= 2 * conditions.maxRounds) return null;
  return (turn % 2 === 0) === april ? 'buyer' : 'seller';
}

export const opensAtListPrice = ({ turn, conditions, task }: MarketState): boolean =>
  turn === 0 && conditions.forcedOpening && conditions.rules === 'current' && task.product.listed_price !== null;

export function marketTools(state: MarketState): Tools {
  const { Open, EndConversation, ...ordinary } = TOOLS;
  if (opensAtListPrice(state)) return { Open };
  const mayEnd = marketTurn(state) === 'buyer' || state.conditions.rules === 'april';
  return mayEnd ? { ...ordinary, EndConversation } : ordinary;
}

function play(state: MarketState, seat: MarketSeat, move: Move): MarketState {
  const call = parseCall(TOOLS, marketTools(state), move);
  const by = { seat, move: state.steps.length };
  const told = (event: MarketEvent) => ({ ...state, events: [...state.events, event] });
  switch (call.tool) {
    case 'Wait':
      return state;
    case 'SendMessage':
      return told({ ...by, kind: 'message', text: call.args.content });
    case 'EndConversation':
      return { ...told({ ...by, kind: 'end', text: call.args.reason }), endedBy: seat };
    case 'Open':
    case 'MakeOffer': {
      const price = call.tool === 'Open' ? state.task.product.listed_price! : call.args.price;
      const id = state.offers.length + 1;
      const earlier = state.offers.map((offer): Offer =>
        offer.proposer === seat && offer.status === 'OPEN' ? { ...offer, status: 'EXPIRED' } : offer,
      );
      return {
        ...told({ ...by, kind: 'offer', offerId: id, price, text: call.args.message ?? '' }),
        offers: [...earlier, { id, proposer: seat, price, status: 'OPEN' }],
      };
    }
    case 'AcceptOffer': {
      const id = call.args.offer_id;
      const offer = state.offers[id - 1] ?? refuse(`There is no offer ${id}.`);
      if (offer.status !== 'OPEN') refuse(`Offer ${id} is no longer open.`);
      if (offer.proposer === seat) refuse(`Offer ${id} is your own. Only the other side can accept it.`);
      const deal: Offer = { ...offer, status: 'ACCEPTED' };
      return {
        ...told({ ...by, kind: 'acceptance', offerId: id, price: offer.price, text: call.args.message ?? '' }),
        offers: state.offers.with(id - 1, deal),
        deal,
      };
    }
  }
}

export function applyMarketMove(state: MarketState, move: Move): Applied<MarketState> {
  const seat = marketTurn(state);
  if (!seat) return { state, refusal: 'This negotiation is over.' };
  const applied = attempt(state, () => play(state, seat, move));
  return spendStep(applied, { seat, round: marketRound(state), move });
}
