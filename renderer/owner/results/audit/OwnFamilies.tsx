import { useState } from 'react';
import { type OutputOf, owner } from '../../../api/client.ts';
import { useAction } from '../../../api/hooks.ts';
import { CheckGroup } from '../../../ui/fields.tsx';
import { Fold } from '../../../ui/Fold.tsx';
import { Problem } from '../../../ui/states.tsx';

function OwnFamily({ judge, own, writers }: { judge: string; own: string[]; writers: string[] }) {
  const [chosen, setChosen] = useState(own);
  const saving = useAction();
  return (
    <div className="stack tight">
      <CheckGroup
        label={`Of the same family as ${judge}`}
        value={chosen}
        choices={writers.map((writer) => [writer, writer])}
        onChange={setChosen}
      />
      <div className="row">
        <button
          type="button"
          disabled={saving.busy}
          onClick={() => saving.run(() => owner.stateOwnFamily({ judge, writers: chosen, among: writers }))}
        >
          Save this family
        </button>
      </div>
      <Problem>{saving.error}</Problem>
    </div>
  );
}

/** Where the owner corrects the guess at which writers a judge might favour as its own. */
export function OwnFamilies({ judges, writers }: Pick<OutputOf<typeof owner.readAudit>, 'judges' | 'writers'>) {
  if (writers.length === 0) return null;
  return (
    <Fold id="family" title="Which writers are of a judge’s own family">
      <p className="caption">
        A judge may favour its own maker’s models. Until you say, they are guessed from the names.
      </p>
      {judges.map(({ name, ownFamily }) => (
        <OwnFamily key={name} judge={name} own={ownFamily?.writers ?? []} writers={writers} />
      ))}
    </Fold>
  );
}
