import { useState } from 'react';
import { owner } from '../../../api/client.ts';
import { ActionButton } from '../../../ui/ActionButton.tsx';
import { Fold } from '../../../ui/Fold.tsx';
import { FormDialog } from '../../../ui/FormDialog.tsx';
import { goTo, hrefWith } from '../../../ui/route.tsx';
import { offerUndo } from '../../parts/undo.tsx';
import { type Audit, StrataTable } from './figures.tsx';

function UndoRound({ audit: { name, request, tried }, roundId }: { audit: Audit; roundId: number }) {
  const [isAsking, setAsking] = useState(false);
  const undo = () => owner.undoRound({ id: roundId }).then(() => goTo('audit'));
  const drawAgain = () => owner.drawAudit(request).then((audit) => goTo('audit', { audit }));
  // The same request draws the same sample, but brings back no judge that was tried on it.
  if (tried.length === 0) {
    const run = () => undo().then(() => offerUndo(`“${name}” is taken back.`, drawAgain));
    return <ActionButton run={run}>Undo this round</ActionButton>;
  }
  return (
    <>
      <button type="button" onClick={() => setAsking(true)}>
        Undo this round
      </button>
      {isAsking && (
        <FormDialog
          submitLabel="Undo it"
          onSubmit={undo}
          title="Undo this round?"
          closeLabel="Keep it"
          onClose={() => setAsking(false)}
        >
          <p>The verdicts of the judges that you tried on “{name}” will be lost for good.</p>
        </FormDialog>
      )}
    </>
  );
}

export function SampleFold({ audit }: { audit: Audit }) {
  const { id, design, epsilon, strata, roundId, canUndo } = audit;
  const remove = () => owner.removeAudit({ id }).then(() => goTo('audit', { removed: id }));
  const button =
    roundId === null ? (
      <ActionButton run={remove}>Remove this audit</ActionButton>
    ) : (
      <UndoRound audit={audit} roundId={roundId} />
    );
  return (
    <Fold id="draw" title="How the cases were chosen">
      <p>
        {design} The judge may trail a person by ε = {epsilon} and still stand in for one.
      </p>
      <div className="narrow">
        <StrataTable strata={strata} />
      </div>
      <div className="row">
        <a href={hrefWith({ tab: 'label' })}>See who labelled them</a>
        {canUndo && button}
      </div>
    </Fold>
  );
}
