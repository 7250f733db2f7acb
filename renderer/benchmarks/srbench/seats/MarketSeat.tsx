import { type FormEvent, useId, useState } from 'react';
import { formatPrice, readPrice } from '../../../../shared/benchmarks/srbench/marketplace/task.ts';
import {
  type MarketView,
  offerToAccept,
  type ThreadEntry,
} from '../../../../shared/benchmarks/srbench/marketplace/view.ts';
import { stockLine } from '../../../../shared/benchmarks/srbench/stock-lines.ts';
import { MessageLog } from '../../../rater/play/messages.tsx';
import type { SeatProps } from '../../../rater/play/seat-screen.ts';
import { useTitles } from '../../../rater/play/strings.ts';
import { TextField } from '../../../ui/fields.tsx';
import { Brief, Coach, EndGame, Message, TurnEnd, useDraft } from './parts.tsx';
import { useMarketStrings, useSeatStrings } from './strings.ts';

function Entry({ entry, other, isBeforeDeal }: { entry: ThreadEntry; other: string; isBeforeDeal: boolean }) {
  const t = useMarketStrings();
  const who = entry.mine ? t('you') : other;
  if (entry.kind === 'end') return <p className="aside">{t('end', { who })}</p>;
  const status = 'status' in entry && !(isBeforeDeal && entry.status === 'OPEN') ? entry.status : 'EXPIRED';
  return (
    <div className={entry.mine ? 'bubble mine' : 'bubble'}>
      <span className="caption">{t(entry.kind, { who })}</span>
      {'price' in entry && (
        <span className="row">
          <strong className={status === 'EXPIRED' ? 'figure past' : 'figure'}>{formatPrice(entry.price)}</strong>
          {entry.kind === 'offer' && <span className="tag">{t(status)}</span>}
        </span>
      )}
      <Message text={entry.text} />
    </div>
  );
}

function useTip({ seat, mustOpen, acted, dealPrice }: MarketView): string {
  const t = useMarketStrings();
  const common = useSeatStrings();
  if (mustOpen) return t('tipOpen');
  if (dealPrice !== null) return t(`tipDeal_${seat}`);
  return acted ? common('tipEndTurn') : t(`tipOffer_${seat}`);
}

function Ending({ view, send }: Pick<SeatProps<MarketView>, 'view' | 'send'>) {
  const t = useMarketStrings();
  const common = useSeatStrings();
  if (view.dealPrice !== null) return <EndGame send={send} label={common('finish')} reason="We have a deal." due />;
  const warning = { title: t('walkAwayTitle'), goAhead: t('noDeal') };
  return <EndGame send={send} label={t('walkAway')} reason="No deal." warning={warning} />;
}

function Composer(props: SeatProps<MarketView>) {
  const { view, active, send } = props;
  const t = useMarketStrings();
  const common = useSeatStrings();
  const { text, setText, message, post } = useDraft(send);
  const [price, setPrice] = useState('');
  const priceId = useId();
  const open = offerToAccept(view);

  function offer(event: FormEvent) {
    event.preventDefault();
    const move = view.mustOpen
      ? { tool: 'Open', args: { message } }
      : { tool: 'MakeOffer', args: { price: readPrice(price), message } };
    void post(move).then((saved) => saved && setPrice(''));
  }
  // The other side hears of an acceptance only through its message, so there always is one.
  const accept = (offer_id: number, amount: number) =>
    void post({
      tool: 'AcceptOffer',
      args: { offer_id, message: message || stockLine('iAccept', formatPrice(amount)) },
    });

  return (
    <form onSubmit={offer}>
      <fieldset className="stack" disabled={!active} aria-label={common('yourMove')}>
        <TextField label={common('message')} rows={2} value={text} onChange={setText} />
        {view.mustOpen ? (
          <div className="row">
            <button type="submit" className="primary">
              {t('openAt', { price: formatPrice(view.listedPrice ?? 0) })}
            </button>
          </div>
        ) : (
          <div className="row">
            <label htmlFor={priceId}>{t('price')}</label>
            <input
              id={priceId}
              className="price"
              inputMode="decimal"
              autoComplete="off"
              value={price}
              onChange={(event) => setPrice(event.target.value)}
            />
            <button type="submit">{t('sendOffer')}</button>
            {open && (
              <button type="button" onClick={() => accept(open.offerId, open.price)}>
                {t(view.dealPrice === null ? 'accept' : 'acceptInstead', {
                  price: formatPrice(open.price),
                  deal: formatPrice(view.dealPrice ?? 0),
                })}
              </button>
            )}
            <button type="button" onClick={() => void post({ tool: 'SendMessage', args: { content: message } })}>
              {common('messageOnly')}
            </button>
          </div>
        )}
        <TurnEnd
          {...props}
          due={view.seat === 'buyer' ? view.acted && view.dealPrice === null : view.acted || view.dealPrice !== null}
        >
          {view.seat === 'buyer' && <Ending view={view} send={send} />}
        </TurnEnd>
      </fieldset>
    </form>
  );
}

export function MarketSeat(props: SeatProps<MarketView>) {
  const { view, practice, active } = props;
  const t = useMarketStrings();
  const titled = useTitles();
  const common = useSeatStrings();
  const tip = useTip(view);
  const dealAt = view.thread.findLastIndex(({ kind }) => kind === 'acceptance');
  return (
    <div className="market-seat">
      {practice && active && <Coach>{tip}</Coach>}
      <Brief view={view} />
      <section className="stack" aria-label={t('negotiation')}>
        <h2 className="block-heading" dir="auto">
          {titled(view.product)}
        </h2>
        <MessageLog whenEmpty={common('nothingSent')} label={t('thread')} length={view.thread.length}>
          {view.thread.map((entry, index) => (
            <Entry
              key={index}
              entry={entry}
              other={t(view.seat === 'buyer' ? 'seller' : 'buyer')}
              isBeforeDeal={index < dealAt}
            />
          ))}
        </MessageLog>
        {view.dealPrice !== null && (
          <p className="notice deal">
            {t('deal')} <strong>{formatPrice(view.dealPrice)}</strong>
          </p>
        )}
        <Composer {...props} />
      </section>
    </div>
  );
}
