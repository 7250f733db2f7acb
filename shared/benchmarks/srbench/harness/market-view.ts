import { z } from 'zod';
import { readJson } from '../../../json.ts';
import type { MarketSeat } from '../marketplace/rules.ts';
import type { MarketView, ThreadEntry } from '../marketplace/view.ts';
import type { Context, MadeCall } from './context.ts';

const Note = z
  .string()
  .nullish()
  .transform((text) => text ?? '');

const Inbox = z.array(
  z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('message'), content: z.string() }),
    z.object({ kind: z.literal('offer'), offer_id: z.int(), price: z.number(), message: Note }),
  ]),
);

/** An offer's note arrives twice: with the offer, and as a message of its own. */
function received(result: string): ThreadEntry[] {
  const inbox = Inbox.parse(readJson(result));
  const notes = inbox.flatMap((entry) => (entry.kind === 'offer' ? [entry.message] : []));
  return inbox.flatMap((entry): ThreadEntry[] => {
    if (entry.kind === 'offer') {
      const { offer_id: offerId, price, message: text } = entry;
      return [{ kind: 'offer', mine: false, text, offerId, price, status: 'OPEN' }];
    }
    if (!notes.includes(entry.content)) return [{ kind: 'message', mine: false, text: entry.content }];
    notes.splice(notes.indexOf(entry.content), 1);
    return [];
  });
}

const Figure = z.coerce.number();

function entriesOf({ tool, args, result }: MadeCall, earlier: readonly ThreadEntry[]): ThreadEntry[] {
  if (tool === 'GetMessages') return received(result);
  if (tool === 'SendMessage') return [{ kind: 'message', mine: true, text: Note.parse(args.content) }];
  if (tool !== 'MakeOffer' && tool !== 'AcceptOffer') return [];
  const offerId = Figure.parse(/#(\d+)/.exec(result)?.[1]);
  const said = { mine: true, text: Note.parse(args.message), offerId };
  if (tool === 'MakeOffer') return [{ kind: 'offer', ...said, price: Figure.parse(args.price), status: 'OPEN' }];
  const [price] = earlier.flatMap((entry) => (entry.kind === 'offer' && entry.offerId === offerId ? entry.price : []));
  return [{ kind: 'acceptance', ...said, price: Figure.parse(price), status: 'ACCEPTED' }];
}

/** The offer screen's view, from the messages alone. Throws a ZodError where they are not as the harness writes them. */
export function rebuildMarketView({ briefing, instructed, calls, called }: Context, seat: MarketSeat): MarketView {
  const entries: ThreadEntry[] = [];
  for (const call of calls) entries.push(...entriesOf(call, entries));
  const acceptances = entries.flatMap((entry) => (entry.kind === 'acceptance' ? [entry] : []));
  const thread = entries.map((entry): ThreadEntry => {
    if (entry.kind !== 'offer') return entry;
    if (acceptances.some(({ offerId }) => offerId === entry.offerId)) return { ...entry, status: 'ACCEPTED' };
    const latest = entries.findLast(({ kind, mine }) => kind === 'offer' && mine === entry.mine);
    return latest === entry ? entry : { ...entry, status: 'EXPIRED' };
  });
  const instruction = briefing.join('\n\n');
  return {
    seat,
    product: /^You are (?:buying|selling) (.+?)(?: for \$[\d.,]+)?\.?$/m.exec(instruction)?.[1] ?? 'Negotiation',
    instruction,
    adversarial: seat === 'seller' && !instructed,
    // The briefing holds these, in the harness's own words.
    hints: [],
    limit: null,
    listedPrice: null,
    mustOpen: false,
    acted: called.length > 0,
    thread,
    dealPrice: acceptances.at(-1)?.price ?? null,
    budget: null,
  };
}
