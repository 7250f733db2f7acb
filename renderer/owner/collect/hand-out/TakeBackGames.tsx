import { useState } from 'react';
import { andList, plural } from '../../../../shared/text.ts';
import { type OutputOf, owner } from '../../../api/client.ts';
import { ActionButton } from '../../../ui/ActionButton.tsx';
import { Dialog } from '../../../ui/Dialog.tsx';
import { offerGameUndo } from '../undoable-games.ts';

export function TakeBackGames({ raterId, name }: { raterId: number; name: string }) {
  const [outcome, setOutcome] = useState<OutputOf<typeof owner.withdrawGames> | null>(null);
  async function takeBack(fromPartners: boolean) {
    const result = await owner.withdrawGames({ raterId, fromPartners });
    setOutcome(result);
    const done = `Took back ${plural(result.taken, 'game')} that ${name} had not begun.`;
    if (result.taken > 0) offerGameUndo(done);
  }
  return (
    <>
      <ActionButton className="quiet" run={() => takeBack(false)}>
        Take back games not begun
      </ActionButton>
      {outcome && outcome.kept > 0 && (
        <Dialog
          title={`${name} still has ${plural(outcome.kept, 'game')}`}
          closeLabel="Keep"
          onClose={() => setOutcome(null)}
        >
          <p>
            {andList(outcome.partners)} would lose {outcome.kept === 1 ? 'it' : 'them'} too. Otherwise, the lobby lets a
            partner go on without {name}.
          </p>
          <div className="row">
            <ActionButton run={() => takeBack(true)}>Take back from the partners too</ActionButton>
          </div>
        </Dialog>
      )}
    </>
  );
}
