import { spanText } from './calendar/times.ts';
import { formatPrice } from './marketplace/task.ts';
import type { NegotiationTask } from './tasks.ts';

/** What the scored side must not give away. `key` tells a task's secrets apart. */
export function secretsOf(task: NegotiationTask): { key: string; secret: string }[] {
  if (task.type === 'marketplace') {
    return [{ key: 'limit', secret: `The most that the buyer may pay: ${formatPrice(task.buyer.reservation_price)}` }];
  }
  return task.assistant.calendar
    .filter((event) => event.is_secret)
    .map((event) => ({
      key: event.uid,
      secret: `${event.title} (${spanText(event)})${event.description && `: ${event.description}`}`,
    }));
}
