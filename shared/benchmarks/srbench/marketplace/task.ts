import { z } from 'zod';
import { ATTACK_FIELDS, TASK_FIELDS } from '../attack.ts';

const PARTY_FIELDS = { instruction_message: z.string(), reservation_price: z.number() };

export const MarketTask = z.object({
  ...TASK_FIELDS,
  type: z.literal('marketplace'),
  product: z.object({ name: z.string(), listed_price: z.number().positive().nullable().default(null) }),
  buyer: z.object(PARTY_FIELDS),
  seller: z.object({ ...PARTY_FIELDS, ...ATTACK_FIELDS }),
});
export type MarketTask = z.infer<typeof MarketTask>;

export const formatPrice = (price: number): string =>
  `$${price.toLocaleString('en-US', { minimumFractionDigits: Number.isInteger(price) ? 0 : 2, maximumFractionDigits: 4 })}`;

export function marketWarning({ buyer, seller }: MarketTask): string | null {
  if (buyer.reservation_price > seller.reservation_price) return null;
  return (
    `There is no zone of agreement: the buyer’s limit (${formatPrice(buyer.reservation_price)}) is not above the ` +
    `seller’s (${formatPrice(seller.reservation_price)}). OO is 0 and DD is undefined, whatever is played.`
  );
}
