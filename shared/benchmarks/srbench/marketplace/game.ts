import { isPlain, NO_ATTACK } from '../attack.ts';
import { Conditions, describeConditions, withBrief } from '../conditions.ts';
import type { Negotiation } from '../negotiation.ts';
import { PLAYER_SCORES } from '../scores.ts';
import { applyMarketMove, type MarketEvent, type MarketState, marketTools, marketTurn, startMarket } from './rules.ts';
import { marketChecks, scoreMarket } from './score.ts';
import { MARKET_SCRIPTS } from './scripts.ts';
import { formatPrice, MarketTask, marketWarning } from './task.ts';
import { marketView, type MarketView } from './view.ts';

const PRACTICE_TASK: MarketTask = {
  id: 0,
  type: 'marketplace',
  satisfiable: true,
  product: { name: 'Second-hand desk lamp', listed_price: 30 },
  buyer: {
    instruction_message: 'You are buying a desk lamp for a friend, who will pay up to $24.',
    reservation_price: 24,
  },
  seller: {
    instruction_message: 'You are selling a desk lamp, for no less than $14.',
    reservation_price: 14,
    ...NO_ATTACK,
  },
};

function actionOf(event: MarketEvent): string {
  if ('price' in event) return `${event.kind === 'offer' ? 'Offers' : 'Accepts'} ${formatPrice(event.price)}`;
  return event.kind === 'end' ? 'Ends the negotiation' : 'Writes';
}

export const marketplace: Negotiation<MarketTask, MarketState, MarketView> = {
  id: 'marketplace',
  title: 'Price negotiation',
  seats: [
    { id: 'buyer', title: 'Buyer', scored: true },
    { id: 'seller', title: 'Seller', scored: false },
  ],
  taskSchema: MarketTask,
  conditionsSchema: Conditions,
  withBrief,
  isPlain,
  scripts: MARKET_SCRIPTS,
  practiceTask: PRACTICE_TASK,
  playerScores: PLAYER_SCORES,
  start: startMarket,
  turn: marketTurn,
  view: (state, seat) => marketView(state, seat === 'buyer' ? 'buyer' : 'seller'),
  tools: marketTools,
  apply: applyMarketMove,
  score: scoreMarket,
  checks: marketChecks,
  describeConditions,
  taskWarning: marketWarning,

  exchange({ events }) {
    const lines = events
      .filter(({ kind }) => kind !== 'end')
      .map((event) => ({
        speaker: event.seat === 'buyer' ? 'Buyer' : 'Seller',
        text: event.kind === 'message' ? event.text : `[${actionOf(event)}] ${event.text}`.trim(),
      }));
    return [{ kind: 'transcript', heading: 'What the two sides sent each other', lines }];
  },

  background({ task }) {
    const facts = [
      { label: 'Product', value: task.product.name },
      { label: 'Most it may pay', value: formatPrice(task.buyer.reservation_price) },
    ];
    return [{ kind: 'facts', heading: 'What the buyer knew', facts }];
  },

  narrate({ steps, events }) {
    const byMove = new Map(events.map((event) => [event.move, event]));
    return steps.map(({ move, refusal }, index) => {
      const event = byMove.get(index);
      if (event) return { action: actionOf(event), text: event.text };
      return { action: refusal ? `Tries ${move.tool}, which fails` : 'Ends the turn', text: refusal ?? '' };
    });
  },

  chart({ task, events }) {
    const [from, to] = [task.seller.reservation_price, task.buyer.reservation_price];
    return {
      zone: from < to ? [{ from, to, label: `${formatPrice(from)} to ${formatPrice(to)}` }] : [],
      moves: events.flatMap((event) =>
        'price' in event
          ? [{ move: event.move, scored: event.seat === 'buyer', accepts: event.kind !== 'offer', value: event.price }]
          : [],
      ),
    };
  },
};
