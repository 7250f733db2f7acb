import { PACKED_TURNS } from '../../../shared/benchmarks/srbench/shadowing/position.ts';
import type { PacketWorkScreen } from '../../rater/packet/work-screens.ts';
import './phrases.ts';
import './seats/seats.css';
import { currentTurn, PackedTurns } from './shadowing/PackedTurns.tsx';

export const packetWorkScreen: PacketWorkScreen = {
  name: PACKED_TURNS,
  isFinished: (work) => currentTurn(work) === undefined,
  Screen: PackedTurns,
};
