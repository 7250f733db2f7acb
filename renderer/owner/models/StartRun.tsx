import { type ReactNode, useState } from 'react';
import { PLACEHOLDERS } from '../../../shared/models/prompt.ts';
import { defaultName, MOST_CONCURRENCY, type RunTask } from '../../../shared/models/run.ts';
import { type OutputOf, owner } from '../../api/client.ts';
import { ActionButton } from '../../ui/ActionButton.tsx';
import { CheckField, NumberField, TextField, useFields } from '../../ui/fields.tsx';
import { ModelFields, useModelAccess } from './ModelFields.tsx';
import { type Tried, TryDialog } from './TryDialog.tsx';

export interface FormProps {
  prompts: OutputOf<typeof owner.modelPrompts>;
  sets: OutputOf<typeof owner.listSets>;
}

export const VOTE = 'Ask three times with the options shuffled, and take the majority';

export function PromptField(props: { value: string; onChange(value: string): void }) {
  const hint = `Filled in for each question: ${PLACEHOLDERS.map((name) => `{{${name}}}`).join(' ')}`;
  return <TextField label="Prompt text" rows={12} hint={hint} {...props} />;
}

interface StartRunProps {
  task: RunTask;
  action: string;
  /** The task's own settings, to go under More, and a few words on what they are. */
  more: ReactNode | ((structured: boolean) => ReactNode);
  moreHint: string;
  /** For a model that answers as a judge: what it is called unless the owner names it. */
  judgeName?(model: string): string;
  children?: ReactNode;
}

/** The end of every form: which model, the settings that have defaults, and the button. */
export function StartRun({ task, action, more, moreHint, judgeName, children }: StartRunProps) {
  const isJudge = judgeName !== undefined || task.kind === 'judge-replies' || task.kind === 'judge-episodes';
  const [server, setServer] = useModelAccess(isJudge ? 'judge' : 'model');
  const [run, field] = useFields({ name: '', concurrency: 4, structured: false });
  const [tried, setTried] = useState<Tried | null>(null);
  const usualName = judgeName?.(server.model) ?? defaultName(server.model, task);
  const request = { ...run, name: run.name.trim() || usualName, server, task };
  return (
    <>
      <ModelFields
        label={isJudge ? 'Judge model' : 'Model'}
        value={server}
        onChange={setServer}
        moreHint={`${moreHint}, structured output`}
      >
        {typeof more === 'function' ? more(run.structured) : more}
        <CheckField
          label="Structured output: have the server hold each reply to a JSON schema"
          {...field('structured')}
        />
        <div className="row fields">
          <TextField
            label="Name in results"
            placeholder={server.model ? usualName : 'The model’s name'}
            {...field('name')}
          />
          <NumberField label="Requests at a time" min={1} max={MOST_CONCURRENCY} {...field('concurrency')} />
        </div>
      </ModelFields>
      <div className="row">
        <ActionButton className="primary" run={() => owner.startModelRun(request)}>
          {action}
        </ActionButton>
        <ActionButton refresh={false} run={(options) => owner.tryModel(request, options).then(setTried)}>
          {task.kind === 'play' ? 'Try one move' : 'Try one item'}
        </ActionButton>
        <span className="muted">{children}</span>
      </div>
      {tried && <TryDialog tried={tried} onClose={() => setTried(null)} />}
    </>
  );
}
