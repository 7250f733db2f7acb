import { owner } from '../../api/client.ts';
import { offerUndo } from '../parts/undo.tsx';

export const offerGameUndo = (done: string): void => offerUndo(done, () => owner.undoGameChange({}));

/** Once a change to people's games is made, says so and offers to undo it. */
export async function withUndo(change: Promise<unknown>, done: string): Promise<void> {
  await change;
  offerGameUndo(done);
}
