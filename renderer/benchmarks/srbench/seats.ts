import type { SeatScreens } from '../../rater/play/seat-screen.ts';
import './phrases.ts';
import { CalendarSeat } from './seats/CalendarSeat.tsx';
import { MarketSeat } from './seats/MarketSeat.tsx';
import './seats/seats.css';
import { SHADOW_SEATS } from './shadowing/ShadowSeat.tsx';

export const seatScreens: SeatScreens = { calendar: CalendarSeat, marketplace: MarketSeat, ...SHADOW_SEATS };
