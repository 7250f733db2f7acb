import { type ComponentType, useState } from 'react';
import { shadowingOf, type ShadowView } from '../../../../shared/benchmarks/srbench/shadowing/position.ts';
import type { SeatProps, SeatScreens } from '../../../rater/play/seat-screen.ts';
import { focusOnShow } from '../../../ui/focus.ts';
import { CalendarSeat } from '../seats/CalendarSeat.tsx';
import { MarketSeat } from '../seats/MarketSeat.tsx';
import { useShadowStrings } from './strings.ts';

/** A seat's own screen, with what a person must know about shadowing. */
const shadowed = <View,>(Seat: ComponentType<SeatProps<View>>) =>
  function ShadowSeat({ view, ...props }: SeatProps<ShadowView<View>>) {
    const t = useShadowStrings();
    const { turn, isOnlyTurn, isFresh } = view;
    const [shownTurn, setShownTurn] = useState(turn);
    // Without this stop, a second press would answer a position that the person has not read.
    if (props.active && isFresh && turn !== shownTurn) {
      return (
        <div className="interlude stack">
          <h2 ref={focusOnShow} tabIndex={-1}>
            {t('saved')}
          </h2>
          <p className="reading">{t('goesOn')}</p>
          <button type="button" className="primary" onClick={() => setShownTurn(turn)}>
            {t('nextTurn')}
          </button>
        </div>
      );
    }
    return (
      <div className="shadow-seat stack">
        <p className="notice">
          <strong>{t('turn', { turn })}</strong> {t(isOnlyTurn ? 'onlyTurn' : 'inOrder')}
        </p>
        <Seat key={turn} {...props} view={view.seat} />
      </div>
    );
  };

export const SHADOW_SEATS: SeatScreens = {
  [shadowingOf('calendar')]: shadowed(CalendarSeat),
  [shadowingOf('marketplace')]: shadowed(MarketSeat),
};
