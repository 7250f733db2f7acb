import type { SeatScreens } from '../../play/seat-screen.ts';
import { translateTitles } from '../../play/strings.ts';
import { RolePlaySeat } from './seats/RolePlaySeat.tsx';
import './seats/seats.css';

translateTitles({ 'Role-play': '角色扮演', 'Character 1': '角色 1', 'Character 2': '角色 2' });

export const seatScreens: SeatScreens = { 'role-play': RolePlaySeat };
