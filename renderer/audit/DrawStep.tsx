import { owner } from '../api/client.ts';
import { useAction } from '../api/hooks.ts';
import { Section } from '../ui/layout.tsx';
import { goTo } from '../ui/route.tsx';
import { ActionStatus } from '../ui/states.tsx';
import { type Audit, NextStep, StrataTable } from './figures.tsx';

export function DrawStep({ audit: { id, name, design, epsilon, strata, drawId, canUndo, step } }: { audit: Audit }) {
  const removing = useAction();
  const remove = () =>
    removing.run(() =>
      (drawId === null ? owner.removeAudit({ id }) : owner.undoDraw({ id: drawId })).then(() => goTo('audit')),
    );
  const button = canUndo && (
    <button type="button" disabled={removing.busy} onClick={remove}>
      {drawId === null ? 'Remove this audit and its settlements' : 'Undo this draw'}
    </button>
  );
  return (
    <Section
      title={name}
      lead={`${design} The alternative annotator test’s ε is fixed at ${epsilon}.`}
      actions={button}
    >
      <ActionStatus action={removing} />
      {strata.length > 0 && (
        <div className="narrow">
          <StrataTable strata={strata} />
        </div>
      )}
      {step === 'label' ? (
        <NextStep tab="label">Next: label</NextStep>
      ) : (
        <NextStep tab="read">Read the results</NextStep>
      )}
    </Section>
  );
}
