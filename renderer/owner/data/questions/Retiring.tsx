import { useState } from 'react';
import { plural } from '../../../../shared/text.ts';
import { owner } from '../../../api/client.ts';
import { useQuery } from '../../../api/hooks.ts';
import { ActionButton } from '../../../ui/ActionButton.tsx';
import { FormDialog } from '../../../ui/FormDialog.tsx';
import { RetireDialog } from '../../parts/RetireDialog.tsx';

interface RemoveSetProps {
  set: { id: number; name: string; items: number };
  onRemoved(): void;
}

/** A set with no answers is deleted, and one with some is retired. */
export function RemoveSet({ set: { id, name, items }, onRemoved }: RemoveSetProps) {
  const state = useQuery(owner.listSetStates, {}).data?.find((set) => set.id === id);
  const [isAsking, setAsking] = useState(false);
  if (!state) return null;
  const close = () => setAsking(false);
  return (
    <div className="row">
      <button type="button" onClick={() => setAsking(true)}>
        {state.canDelete ? 'Delete this set' : 'Retire this set'}
      </button>
      {isAsking && state.canDelete && (
        <FormDialog
          title={`Delete “${name}”`}
          submitLabel="Delete it"
          onSubmit={() => owner.deleteSet({ id }).then(onRemoved)}
          onClose={close}
        >
          <p>It has no answers. Its {plural(items, 'item')} and its part in any round go for good.</p>
        </FormDialog>
      )}
      {isAsking && !state.canDelete && (
        <RetireDialog
          name={name}
          retire={(reason) => owner.retireSet({ id, reason }).then(onRemoved)}
          onClose={close}
        />
      )}
    </div>
  );
}

export function RetiredSets() {
  const sets = useQuery(owner.listSetStates, {}).data ?? [];
  return sets
    .filter(({ retired }) => retired)
    .map(({ id, name }) => (
      <div key={id} className="notice row">
        The set “{name}” is retired. Its answers are in the exports, and in no result.
        <ActionButton run={() => owner.retireSet({ id, retired: false })}>Bring it back</ActionButton>
      </div>
    ));
}
