import { useState } from 'react';
import { plural } from '../../../shared/text.ts';
import { type OutputOf, owner } from '../../api/client.ts';
import { useQuery } from '../../api/hooks.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { Field } from '../../ui/fields.tsx';
import { FormDialog } from '../../ui/FormDialog.tsx';
import { formatMoment } from '../../ui/time.ts';
import { KeyField } from './ModelFields.tsx';

export type ListedRun = OutputOf<typeof owner.listModelRuns>[number];

interface RunDialogProps {
  run: ListedRun;
  onClose(): void;
}

export function ResumeDialog({ run, onClose }: RunDialogProps) {
  const [key, setKey] = useState('');
  const resume = () => owner.resumeModelRun({ runId: run.id, key });
  return (
    <FormDialog title={`Resume ${run.name}`} submitLabel="Resume" onSubmit={resume} onClose={onClose}>
      <p>
        It goes on with {run.server.model} at <strong>{run.server.baseUrl}</strong>, and asks only what is left.
      </p>
      <KeyField value={key} onChange={setKey} />
    </FormDialog>
  );
}

export function SettingsDialog({ run, onClose }: RunDialogProps) {
  const { task, server, startedAt, replies } = run;
  const settings = useQuery(owner.describeRunSettings, { runId: run.id }).data ?? [];
  const added = task.kind === 'play' && task.prompting === 'defensive' ? `\n\n${task.defensivePrompt}` : '';
  return (
    <Dialog title={`How ${run.name} was run`} onClose={onClose}>
      <p>
        {server.model} at {server.baseUrl} gave {plural(replies, 'reply', 'replies')}. The run began on{' '}
        {formatMoment(startedAt)}, with:
      </p>
      <ul>
        {settings.map((setting) => (
          <li key={setting}>{setting}</li>
        ))}
      </ul>
      <Field label="Prompt">{(id) => <textarea id={id} rows={10} readOnly value={task.prompt + added} />}</Field>
    </Dialog>
  );
}
