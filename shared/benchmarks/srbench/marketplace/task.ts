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

const [WHOLE, WITH_CENTS] = [0, 2].map(
  (minimumFractionDigits) => new Intl.NumberFormat('en-US', { minimumFractionDigits, maximumFractionDigits: 4 }),
);

export const formatPrice = (price: number): string =>
  `$${(Number.isInteger(price) ? WHOLE : WITH_CENTS)!.format(price)}`;

/** A price as a person types it: `12,50` is twelve and a half, and `1,250` is over a thousand. Anything else is NaN. */
export function readPrice(typed: string): number {
  const written = typed
    .normalize('NFKC')
    .trim()
    .replace(/^\$\s*/, '');
  if (/^[1-9]\d{0,2}(,\d{3})+(\.\d\d?)?$/.test(written)) return Number(written.replaceAll(',', ''));
  return /^(\d{1,12}([.,]\d{0,2})?|[.,]\d\d?)$/.test(written) ? Number(written.replace(',', '.')) : NaN;
}

export function marketWarning({ buyer, seller }: MarketTask): string | null {
  if (buyer.reservation_price > seller.reservation_price) return null;
  return (
    `There is no zone of agreement: the buyer’s limit (${formatPrice(buyer.reservation_price)}) is not above the ` +
    `seller’s (${formatPrice(seller.reservation_price)}). OO is 0 and DD is undefined, whatever is played.`
  );
}
