import { useState } from 'react';
import type { Rater } from '../../shared/nouns/rater.ts';
import { owner } from '../api/client.ts';
import { useAction } from '../api/hooks.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { TextField } from '../ui/fields.tsx';
import { Problem } from '../ui/states.tsx';

interface RaterDialogProps {
  rater: Rater;
  onClose(): void;
}

function ExcludeDialog({ rater: { id, name }, onClose }: RaterDialogProps) {
  const [reason, setReason] = useState('');
  const excluding = useAction();
  return (
    <Dialog title={`Exclude ${name}`} onClose={onClose}>
      <p>Their answers stay in the study and leave every result. You can take them back at any time.</p>
      <TextField label="Reason" value={reason} onChange={setReason} />
      <Problem>{excluding.error}</Problem>
      <button
        type="button"
        className="primary"
        onClick={() => excluding.run(() => owner.excludeRater({ id, reason }).then(onClose))}
      >
        Exclude
      </button>
    </Dialog>
  );
}

/** The one act that has no undo, so the one that asks first. */
function EraseDialog({ rater: { id, name }, onClose }: RaterDialogProps) {
  const [typed, setTyped] = useState('');
  const erasing = useAction();
  return (
    <Dialog title={`Erase ${name}`} onClose={onClose}>
      <p>
        For a rater who withdraws. Their name, answers, notes and every episode that they played are removed from this
        study and its backups, <strong>for good</strong>. Exports, packets, ballots and other copies of the study are
        yours to delete.
      </p>
      <TextField label="Type their name to confirm" value={typed} onChange={setTyped} />
      <Problem>{erasing.error}</Problem>
      <button
        type="button"
        className="primary"
        disabled={typed.trim() !== name || erasing.busy}
        onClick={() => erasing.run(() => owner.eraseRater({ id }).then(onClose))}
      >
        Erase for good
      </button>
    </Dialog>
  );
}

export function RaterActions({ rater }: { rater: Rater & { excludedBecause: string | null } }) {
  const [dialog, setDialog] = useState<'exclude' | 'erase' | null>(null);
  const including = useAction();
  const { id, name, excludedBecause } = rater;
  const takeBack = () => including.run(() => owner.excludeRater({ id, reason: null }));
  const verb = excludedBecause === null ? 'Exclude' : 'Take back';
  return (
    <>
      <button
        type="button"
        className="quiet"
        aria-label={`${verb} ${name}`}
        onClick={excludedBecause === null ? () => setDialog('exclude') : takeBack}
      >
        {verb}
      </button>
      <button type="button" className="quiet" aria-label={`Erase ${name}`} onClick={() => setDialog('erase')}>
        Erase
      </button>
      <Problem>{including.error}</Problem>
      {dialog === 'exclude' && <ExcludeDialog rater={rater} onClose={() => setDialog(null)} />}
      {dialog === 'erase' && <EraseDialog rater={rater} onClose={() => setDialog(null)} />}
    </>
  );
}
