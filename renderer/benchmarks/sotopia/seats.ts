import type { SeatScreens } from '../../play/seat-screen.ts';
import { RolePlaySeat } from './seats/RolePlaySeat.tsx';
import './seats/seats.css';

export const seatScreens: SeatScreens = { 'role-play': RolePlaySeat };
