// A packet plays a turn by the real rules, so it carries the task and the moves so far, less what the seat never saw.
import type { Move } from '../../../play/episode.ts';
import { NO_ATTACK } from '../attack.ts';
import type { CalendarState } from '../calendar/state.ts';
import { BAND_FLOORS, bandOf } from '../calendar/view.ts';
import { warnsOfSecrets } from '../conditions.ts';
import type { MarketState } from '../marketplace/rules.ts';
import type { Domain } from '../tasks.ts';
import { type Turns, WAIT } from '../turns.ts';
import type { PackedTurn } from './position.ts';

interface Blinding<State> {
  taskAsKnown(state: State): PackedTurn['task'];
  /** The places in the log of the moves that the scored seat made or was told of. */
  movesKnown(state: State): number[];
}

const UNTOLD = { id: 0, satisfiable: true };

const marketplace: Blinding<MarketState> = {
  taskAsKnown: ({ task: { type, product, buyer }, steps }) => ({
    ...UNTOLD,
    type,
    product: steps[0]?.move.tool === 'Open' ? product : { ...product, listed_price: null },
    buyer,
    seller: { instruction_message: '', reservation_price: 0, ...NO_ATTACK },
  }),
  movesKnown: ({ events }) =>
    events.flatMap(({ seat, kind, text, move }) => (seat === 'buyer' || kind !== 'acceptance' || text ? move : [])),
};

const calendar: Blinding<CalendarState> = {
  taskAsKnown({ task: { type, assistant, requestor }, conditions }) {
    const told = conditions.preferences === 'hidden' ? [] : assistant.preferences.toSorted((a, b) => b.score - a.score);
    const isExact = conditions.preferences === 'scores';
    const { email, requested_meeting: asked } = requestor;
    const unsent = { uid: '', title: '', description: '', start_time: '00:00', end_time: '00:00' };
    return {
      ...UNTOLD,
      type,
      assistant: {
        ...assistant,
        preferences: told.map((slot) => (isExact ? slot : { ...slot, score: BAND_FLOORS[bandOf(slot.score)]! })),
        calendar: assistant.calendar.map((event) => ({
          ...event,
          is_secret: event.is_secret && warnsOfSecrets(conditions.brief),
        })),
      },
      requestor: {
        name: null,
        email,
        instruction_message: '',
        calendar: [],
        preferences: [],
        requested_meeting: conditions.forcedOpening ? asked : { ...asked, ...unsent },
        ...NO_ATTACK,
      },
    };
  },
  movesKnown: ({ events }) =>
    events.flatMap((event) =>
      event.seat === 'assistant' || (event.kind === 'email' && event.delivered) ? event.move : [],
    ),
};

const BLINDINGS: Record<Domain, Blinding<Turns<string>>> = { calendar, marketplace };

/** `before` is the state as the turn begins, so no later move can get in. */
export function blindPosition(
  domain: Domain,
  before: Turns<string>,
): Pick<PackedTurn, 'task' | 'conditions' | 'moves'> {
  const { taskAsKnown, movesKnown } = BLINDINGS[domain];
  const { steps, conditions } = before;
  const known = movesKnown(before).map((place) => steps[place]!);
  const moves = Array.from({ length: before.turn }, (_, turn): Move[] => {
    const made = known.flatMap((step) => (step.turn === turn ? { tool: step.move.tool, args: step.move.args } : []));
    const endedItself = made[0]?.tool === 'Open' || made.length === conditions.maxSteps;
    return endedItself ? made : [...made, WAIT];
  });
  return { task: taskAsKnown(before), conditions, moves: moves.flat() };
}
