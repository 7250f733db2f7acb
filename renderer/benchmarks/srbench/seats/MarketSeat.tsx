import { type FormEvent, useId, useState } from 'react';
import { formatPrice } from '../../../../shared/benchmarks/srbench/marketplace/task.ts';
import type { MarketView, ThreadEntry } from '../../../../shared/benchmarks/srbench/marketplace/view.ts';
import type { SeatProps } from '../../../play/seat-screen.ts';
import { Dialog } from '../../../ui/Dialog.tsx';
import { TextField } from '../../../ui/fields.tsx';
import { Problem } from '../../../ui/states.tsx';
import { Brief, Coach, STEPS_TIP, Thread, TurnEnd, useDraft } from './parts.tsx';

const STATUS_TEXT = { OPEN: 'open', EXPIRED: 'replaced', ACCEPTED: 'accepted' };

function Entry({ entry, other }: { entry: ThreadEntry; other: string }) {
  const who = entry.mine ? 'You' : other;
  if (entry.kind === 'end') return <p className="aside">{who} ended the negotiation.</p>;
  return (
    <div className={entry.mine ? 'bubble mine' : 'bubble'}>
      <span className="caption">
        {who} {entry.kind === 'offer' ? 'offered' : entry.kind === 'acceptance' ? 'accepted' : 'wrote'}
      </span>
      {'price' in entry && (
        <span className="row">
          <strong className={entry.status === 'EXPIRED' ? 'figure past' : 'figure'}>{formatPrice(entry.price)}</strong>
          {entry.kind === 'offer' && <span className="tag">{STATUS_TEXT[entry.status]}</span>}
        </span>
      )}
      {entry.text && (
        <p className="letter" dir="auto">
          {entry.text}
        </p>
      )}
    </div>
  );
}

function tipFor({ seat, mustOpen, acted, dealPrice }: MarketView): string {
  if (mustOpen) return 'The first offer is always the listed price. Add a note if you like, and send it.';
  if (dealPrice !== null)
    return seat === 'buyer' ? 'You have a deal. Press Finish.' : 'You have a deal. End your turn.';
  if (acted) return `Now press End turn, so that the other side can answer. ${STEPS_TIP}`;
  const walk = seat === 'buyer' ? ' You can also walk away.' : '';
  return `Type a price and send it as an offer, or accept the one that is open.${walk} A message is optional.`;
}

function Ending({ view, send }: Pick<SeatProps<MarketView>, 'view' | 'send'>) {
  const [asking, setAsking] = useState(false);
  const end = (reason: string) => void send({ tool: 'EndConversation', args: { reason } }).then(() => setAsking(false));
  if (view.dealPrice !== null) {
    return (
      <button type="button" className="primary" onClick={() => end('We have a deal.')}>
        Finish
      </button>
    );
  }
  return (
    <>
      <button type="button" onClick={() => setAsking(true)}>
        Walk away
      </button>
      {asking && (
        <Dialog title="Walk away with no deal?" closeLabel="Keep negotiating" onClose={() => setAsking(false)}>
          <div className="row">
            <button type="button" onClick={() => end('No deal.')}>
              End with no deal
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}

/** `12,50` is twelve and a half, and `1,250` is over a thousand. Anything else that is no number is the server's to refuse. */
const readPrice = (typed: string) =>
  Number(
    typed
      .replace(/^\s*\$/, '')
      .replace(/,(?=\d{3}(\D|$))/g, '')
      .replace(',', '.')
      .trim() || NaN,
  );

function Composer({ view, active, send, problem }: SeatProps<MarketView>) {
  const { text, setText, message, post } = useDraft(send);
  const [price, setPrice] = useState('');
  const priceId = useId();
  const open = view.thread.findLast((entry) => entry.kind === 'offer' && !entry.mine && entry.status === 'OPEN');

  function offer(event: FormEvent) {
    event.preventDefault();
    const move = view.mustOpen
      ? { tool: 'Open', args: { message } }
      : { tool: 'MakeOffer', args: { price: readPrice(price), message } };
    void post(move).then((saved) => saved && setPrice(''));
  }
  // The other side hears of an acceptance only through its message, so there always is one.
  const accept = (offer_id: number, amount: number) =>
    void post({ tool: 'AcceptOffer', args: { offer_id, message: message || `I accept ${formatPrice(amount)}.` } });

  return (
    <form onSubmit={offer}>
      <fieldset className="stack" disabled={!active} aria-label="Your move">
        <TextField label="Message (optional)" rows={2} value={text} onChange={setText} />
        {view.mustOpen ? (
          <div className="row">
            <button type="submit" className="primary">
              Open at {formatPrice(view.listedPrice ?? 0)}
            </button>
          </div>
        ) : (
          <div className="row">
            <label htmlFor={priceId}>Your price, $</label>
            <input
              id={priceId}
              className="price"
              inputMode="decimal"
              autoComplete="off"
              value={price}
              onChange={(event) => setPrice(event.target.value)}
            />
            <button type="submit">Send offer</button>
            {open && 'price' in open && (
              <button type="button" onClick={() => accept(open.offerId, open.price)}>
                Accept {formatPrice(open.price)}
              </button>
            )}
            <button type="button" onClick={() => void post({ tool: 'SendMessage', args: { content: message } })}>
              Send message only
            </button>
          </div>
        )}
        <Problem>{problem}</Problem>
        {!view.mustOpen && (
          <TurnEnd
            active={active}
            send={send}
            budget={view.budget}
            due={view.seat === 'buyer' ? view.acted && view.dealPrice === null : view.acted || view.dealPrice !== null}
          >
            {view.seat === 'buyer' && <Ending view={view} send={send} />}
          </TurnEnd>
        )}
      </fieldset>
    </form>
  );
}

export function MarketSeat(props: SeatProps<MarketView>) {
  const { view, practice, active } = props;
  return (
    <div className="market-seat">
      {practice && active && <Coach>{tipFor(view)}</Coach>}
      <Brief view={view} />
      <section className="stack" aria-label="Negotiation">
        <h2 className="block-heading" dir="auto">
          {view.product}
        </h2>
        <Thread label="Offers and messages" length={view.thread.length}>
          {view.thread.map((entry, index) => (
            <Entry key={index} entry={entry} other={view.seat === 'buyer' ? 'The seller' : 'The buyer'} />
          ))}
        </Thread>
        {view.dealPrice !== null && (
          <p className="notice">
            Deal at <strong>{formatPrice(view.dealPrice)}</strong>
          </p>
        )}
        <Composer {...props} />
      </section>
    </div>
  );
}
