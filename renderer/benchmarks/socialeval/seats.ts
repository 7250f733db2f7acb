import type { SeatScreens } from '../../play/seat-screen.ts';
import { translateTitles } from '../../play/strings.ts';
import { StorySeat } from './seats/StorySeat.tsx';
import './seats/story.css';

translateTitles({ 'World tree': '世界树', Protagonist: '主角' });

export const seatScreens: SeatScreens = { 'world-tree': StorySeat };
