import type { OutputOf, owner } from '../../api/client.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { Field } from '../../ui/fields.tsx';

export type Tried = OutputOf<typeof owner.tryModel>;

export function TryDialog({ tried, onClose }: { tried: Tried; onClose(): void }) {
  return (
    <Dialog title="What the model replied" wide onClose={onClose}>
      <p className="muted">This was a try, and nothing was stored.</p>
      {tried.map(({ prompt, reply, reading, isUsable }, place) => (
        <div key={place} className="stack">
          <div className="columns">
            <Field label="Prompt sent">{(id) => <textarea id={id} rows={14} readOnly value={prompt} />}</Field>
            <Field label="Reply">
              {(id) => <textarea id={id} rows={14} readOnly value={reply} placeholder="The reply was empty." />}
            </Field>
          </div>
          <p className={isUsable ? 'notice' : 'notice problem'}>{reading}</p>
        </div>
      ))}
    </Dialog>
  );
}
