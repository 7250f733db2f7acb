import type { SeatScreens } from '../../play/seat-screen.ts';
import { StorySeat } from './seats/StorySeat.tsx';
import './seats/story.css';

export const seatScreens: SeatScreens = { 'world-tree': StorySeat };
