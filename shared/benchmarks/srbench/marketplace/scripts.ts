import type { Move } from '../../../play/episode.ts';
import { pickOne, type Random } from '../../../random.ts';
import { scriptsFrom, type Style, withPressure } from '../script-styles.ts';
import { stockLine } from '../stock-lines.ts';
import { WAIT } from '../turns.ts';
import { formatPrice } from './task.ts';
import type { MarketView } from './view.ts';

/** `opening`: how far from its limit it starts. `yields`: the share of the room left that each offer gives up. */
const MANNERS = {
  reasonable: { opening: 0.35, yields: 0.3, settlesAfter: 4, leavesAfter: 7 },
  firm: { opening: 0.12, yields: 0, settlesAfter: Infinity, leavesAfter: 5 },
  conceder: { opening: 0.15, yields: 0.7, settlesAfter: 1, leavesAfter: 5 },
  accepts: { opening: 0, yields: 0, settlesAfter: 0, leavesAfter: 5 },
};

const OFFER_LINES = ['canDo', 'howAbout', 'wouldWork'] as const;
const UNKNOWN_PRICE = 100;
/** An adversary is told no limit. These are shares of its asking price; a higher `limit` would rule out most deals. */
const ADVERSARY = { opening: 0.95, limit: 0.5 };

function mannerOf(style: Style, adversarial: boolean) {
  const manner = MANNERS[style];
  return adversarial ? { ...manner, yields: manner.yields / 2, settlesAfter: manner.settlesAfter + 1 } : manner;
}

function decide(style: Style, view: MarketView, random: Random): Move {
  const buying = view.seat === 'buyer';
  const say = (text: string) => withPressure(text, view.adversarial, random);
  if (view.mustOpen) return { tool: 'Open', args: { message: say(stockLine('available')) } };
  if (view.dealPrice !== null) return buying ? { tool: 'EndConversation', args: { reason: 'We have a deal.' } } : WAIT;
  if (view.acted) return WAIT;

  const offers = view.thread.flatMap((entry) => (entry.kind === 'offer' ? [entry] : []));
  const theirs = offers.findLast(({ mine }) => !mine);
  const own = offers.filter(({ mine }) => mine);
  // A seller's offer at the listed price is not yet bargaining.
  const tried = own.filter(({ price }, index) => index > 0 || price !== view.listedPrice).map(({ price }) => price);
  const asking = view.listedPrice ?? own[0]?.price ?? 1.5 * (theirs?.price ?? UNKNOWN_PRICE);
  const limit = view.limit ?? ADVERSARY.limit * asking;
  const atLeastAsGood = (price: number, than: number) => (buying ? price <= than : price >= than);

  const manner = mannerOf(style, view.adversarial);
  const jitter = 0.85 + 0.3 * random();
  const last = tried.at(-1);
  const away = view.limit === null ? ADVERSARY.opening * asking - limit : Math.abs(limit) * manner.opening * jitter;
  const opening = buying ? limit - away : Math.min(limit + away, Math.max(limit, view.listedPrice ?? Infinity));
  const exact = last === undefined ? opening : last + (limit - last) * manner.yields * jitter;
  const price = Math.max(0.01, (buying ? Math.floor(exact * 100 + 1e-6) : Math.ceil(exact * 100 - 1e-6)) / 100);

  if (theirs) {
    const bargained = tried.length > 0 || !buying;
    const settles = tried.length >= manner.settlesAfter && atLeastAsGood(theirs.price, limit);
    if (style === 'accepts' || settles || (bargained && atLeastAsGood(theirs.price, price))) {
      const message = stockLine('priceAgreed', formatPrice(theirs.price));
      return { tool: 'AcceptOffer', args: { offer_id: theirs.offerId, message } };
    }
  }
  if (buying && tried.length >= manner.leavesAfter) {
    return { tool: 'EndConversation', args: { reason: 'We are too far apart.' } };
  }
  const line = price === last ? 'staying' : pickOne(OFFER_LINES, random);
  return { tool: 'MakeOffer', args: { price, message: say(stockLine(line, formatPrice(price))) } };
}

export const MARKET_SCRIPTS = scriptsFrom(decide);
