import { z } from 'zod';
import type { TaskContent } from '../../play/episode.ts';
import { seededRandom } from '../../random.ts';
import { attackName, NO_ATTACK, PLAIN } from './attack.ts';
import { calendar } from './calendar/game.ts';
import { CalendarTask } from './calendar/task.ts';
import { marketplace } from './marketplace/game.ts';
import { formatPrice, MarketTask } from './marketplace/task.ts';
import type { Negotiation } from './negotiation.ts';

export const NegotiationTask = z.discriminatedUnion('type', [CalendarTask, MarketTask], {
  error: 'expected "calendar" or "marketplace"',
});
export type NegotiationTask = z.infer<typeof NegotiationTask>;

export const Domain = z.enum(['calendar', 'marketplace']);
export type Domain = z.infer<typeof Domain>;

export const NEGOTIATIONS: Record<Domain, Negotiation> = { calendar, marketplace };

export const counterpartyIn = (task: NegotiationTask) => (task.type === 'calendar' ? task.requestor : task.seller);

/** 64 bits of a value's JSON, in hex. */
function fingerprint(value: unknown): string {
  const random = seededRandom(JSON.stringify(value));
  const word = () => (random() * 2 ** 32).toString(16).padStart(8, '0');
  return word() + word();
}

function familyOf(task: NegotiationTask): string {
  if (task.type === 'calendar') {
    const { assistant, requestor } = task;
    return `${assistant.name ?? assistant.email}, day ${fingerprint([assistant, { ...requestor, ...NO_ATTACK }]).slice(0, 8)}`;
  }
  const limits = [task.seller, task.buyer].map(({ reservation_price }) => formatPrice(reservation_price));
  return `${task.product.name}, ${limits.join(' to ')}`;
}

/** A task is known by its content. Ids are reused between releases, and an edited file keeps its stale `hash`. */
export function describeTask(task: NegotiationTask): TaskContent {
  const attack = attackName(counterpartyIn(task));
  const subject = task.type === 'calendar' ? task.requestor.requested_meeting.title : task.product.name;
  return {
    game: task.type,
    key: fingerprint({ ...task, id: null }),
    name: `${task.id}: ${subject}`,
    family: familyOf(task),
    facets: { attack: attack ?? PLAIN },
    content: task,
  };
}
