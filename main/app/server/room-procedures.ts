import { z } from 'zod';
import { PublicUrl } from '../../../shared/people/public-url.ts';
import { NoInput, type Procedure } from '../../features/procedure.ts';
import { logChange } from '../../store/owner-log.ts';
import { networkAddresses, type Room } from './room.ts';

const roomCall = <Schema extends z.ZodType, Output>(
  input: Schema,
  run: (room: Room, input: z.output<Schema>) => Output,
): Procedure<Room, Schema, Output> => ({ input, lane: null, run });

/** The owner's switch for the room. */
export const roomProcedures = {
  describeRoom: roomCall(NoInput, (room) => ({
    origins: room.origins,
    networks: networkAddresses(),
    proxyTarget: room.proxyTarget,
    lastPlace: room.lastPlace,
  })),

  openRoom: roomCall(
    z.strictObject({ address: z.ipv4(), port: z.int().min(0).max(65_535).optional(), publicUrl: PublicUrl.optional() }),
    (room, place) => room.open(place),
  ),

  closeRoom: roomCall(NoInput, (room) => {
    room.close();
    logChange(room.workspace.require().study, 'Closed the room');
  }),
};
