import { useState } from 'react';
import { plural } from '../../../../shared/text.ts';
import type { OutputOf, owner } from '../../../api/client.ts';
import { FormDialog } from '../../../ui/FormDialog.tsx';
import { SameField } from '../../parts/SameField.tsx';

export type Rewordings = OutputOf<typeof owner.listRewordings>;

interface SameQuestionDialogProps {
  rewordings: Rewordings;
  save(same: Record<string, boolean>): Promise<unknown>;
  onClose(): void;
}

export function SameQuestionDialog({ rewordings, save, onClose }: SameQuestionDialogProps) {
  const [same, setSame] = useState<Record<string, boolean>>({});
  return (
    <FormDialog
      title="You reworded a question"
      submitLabel="Save the wording"
      onSubmit={() => save(same)}
      onClose={onClose}
    >
      {rewordings.map(({ id, name, answers, changes }) => {
        const given = answers > 0 ? `its ${plural(answers, 'answer')}` : 'any answers still to come back';
        return (
          <div key={id} className="stack tight">
            <ul className="plain-list muted">
              {changes.map(({ from, to }) => (
                <li key={from}>
                  “{from}” becomes “{to}”.
                </li>
              ))}
            </ul>
            <SameField
              question={rewordings.length > 1 ? `Is “${name}” the same question?` : 'Is it the same question?'}
              yes={`It keeps its gold and ${given}.`}
              no={`The earlier one is retired with ${given}, and raters are asked the new one. Check that the gold still holds.`}
              value={same[id]}
              onChange={(isSame) => setSame({ ...same, [id]: isSame })}
            />
          </div>
        );
      })}
      <p className="caption">Once labelling has begun, the report lists the change either way.</p>
    </FormDialog>
  );
}
