import { type ReactNode, useState } from 'react';
import type { ModelAccess } from '../../../shared/models/server.ts';
import { quotedList } from '../../../shared/text.ts';
import { type CallOptions, owner } from '../../api/client.ts';
import { createStudyState } from '../../api/shown-study.ts';
import { ActionButton } from '../../ui/ActionButton.tsx';
import { fieldsOf, NullableNumberField, NumberField, TextField } from '../../ui/fields.tsx';
import { More } from '../../ui/More.tsx';
import './models.css';

type TypedAccess = Omit<ModelAccess, 'extraBody'> & { extraBody: string };

const UNSET: TypedAccess = {
  model: '',
  baseUrl: '',
  key: '',
  temperature: null,
  maxTokens: null,
  reasoningEffort: '',
  extraBody: '',
  timeoutSeconds: 120,
};

const EFFORTS = ['none', 'minimal', 'low', 'medium', 'high'];

const useTyped = createStudyState<{ byUse: Map<string, TypedAccess> }>({ byUse: new Map() });

/** What the owner last typed for one use of a model, such as "judge". It lives in this page's memory and nowhere else. */
export function useModelAccess(use = 'model'): [TypedAccess, (access: TypedAccess) => void] {
  const access = useTyped(({ byUse }) => byUse.get(use) ?? UNSET);
  return [access, (changed) => useTyped.setState(({ byUse }) => ({ byUse: new Map(byUse).set(use, changed) }))];
}

/** A model's key is asked for again wherever a run resumes. */
export function KeyField(props: { label?: string; hint?: string; value: string; onChange(key: string): void }) {
  return <TextField label="Key (never stored)" type="password" placeholder="OPENAI_API_KEY, or none" {...props} />;
}

interface ModelFieldsProps {
  label: string;
  value: TypedAccess;
  onChange(value: TypedAccess): void;
  /** Further settings under More, and a few words on what they are. */
  children?: ReactNode;
  moreHint?: string;
}

export function ModelFields({ label, value, onChange, children, moreHint }: ModelFieldsProps) {
  const field = fieldsOf(value, (part) => onChange({ ...value, ...part }));
  const [listing, setListing] = useState<{ baseUrl: string; models: string[] }>();
  const models = listing?.baseUrl === value.baseUrl ? listing.models : undefined;
  // Only on request: a half-typed address is someone else's, and would be sent the key.
  async function list(options: CallOptions) {
    const { baseUrl, key } = value;
    setListing({ baseUrl, models: await owner.listServerModels({ baseUrl, key }, options) });
  }
  return (
    <fieldset className="stack model-fields" aria-label={label}>
      <div className="row fields">
        <TextField label="Address" placeholder="http://localhost:11434/v1" {...field('baseUrl')} />
        <KeyField {...field('key')} />
        <TextField label={label} placeholder="Its name on the server" suggestions={models} {...field('model')} />
        <ActionButton run={list} refresh={false}>
          List models
        </ActionButton>
      </div>
      {models && (
        <p className="muted" role="status">
          {models.length === 0
            ? 'The server lists no models.'
            : `The server lists ${quotedList(models, 4)}. Pick one under ${label}.`}
        </p>
      )}
      <More hint={`${moreHint ? `${moreHint}, ` : ''}temperature, reasoning and limits`}>
        {children}
        <div className="row fields">
          <NullableNumberField
            checkLabel="Set the temperature"
            label="Temperature"
            initial={0}
            min={0}
            max={2}
            step={0.05}
            {...field('temperature')}
          />
          <NullableNumberField
            checkLabel="Limit a reply’s length"
            label="Most tokens"
            initial={1024}
            min={1}
            {...field('maxTokens')}
          />
          <NumberField label="Time-out, seconds" min={1} max={86_400} {...field('timeoutSeconds')} />
        </div>
        <div className="row fields">
          <TextField
            label="Reasoning effort"
            placeholder="The server’s"
            suggestions={EFFORTS}
            {...field('reasoningEffort')}
          />
          <TextField label="Extra body fields, as JSON" placeholder='{"top_p": 0.9}' {...field('extraBody')} />
        </div>
      </More>
    </fieldset>
  );
}
