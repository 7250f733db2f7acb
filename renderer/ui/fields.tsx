import { type ReactNode, useId, useState } from 'react';
import { foldLabel, formatCount } from '../../shared/text.ts';

interface FieldProps<Value> {
  label: string;
  value: Value;
  onChange(value: Value): void;
  hint?: string;
}

/** Ties fields to the parts of an object: `<TextField label="Name" {...field('name')} />`. */
export function fieldsOf<Whole>(whole: Whole, change: (part: Partial<NoInfer<Whole>>) => void) {
  return <Name extends keyof Whole>(name: Name) => ({
    value: whole[name],
    onChange(value: Whole[Name]) {
      const part: Partial<Whole> = {};
      part[name] = value;
      change(part);
    },
  });
}

/** What has been typed in a form, its fields, and the way to change part of it. */
export function useFields<Values extends object>(initial: Values | (() => Values)) {
  const [values, setValues] = useState(initial);
  const change = (part: Partial<Values>) => setValues({ ...values, ...part });
  return [values, fieldsOf(values, change), change] as const;
}

export function Field({ label, hint, children }: { label: string; hint?: string; children(id: string): ReactNode }) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children(id)}
      {hint && <span className="caption">{hint}</span>}
    </div>
  );
}

/** With `rows`, a text area. */
export function TextField(
  props: FieldProps<string> & { rows?: number; placeholder?: string; type?: string; suggestions?: readonly string[] },
) {
  const { label, hint, onChange, rows, type, suggestions, ...shared } = props;
  const listId = useId();
  return (
    <Field label={label} hint={hint}>
      {(id) =>
        rows ? (
          <textarea id={id} rows={rows} {...shared} onChange={(event) => onChange(event.target.value)} />
        ) : (
          <>
            <input
              id={id}
              type={type}
              list={suggestions && listId}
              {...shared}
              onChange={(event) => onChange(event.target.value)}
            />
            {suggestions && (
              <datalist id={listId}>
                {suggestions.map((text) => (
                  <option key={text}>{text}</option>
                ))}
              </datalist>
            )}
          </>
        )
      }
    </Field>
  );
}

type NumberRange = { min?: number; max?: number; step?: number | 'any' };

/** Reports only numbers that are in range, and lets anything be typed on the way to one. */
export function NumberField(props: FieldProps<number> & NumberRange) {
  const { label, hint, value, onChange, ...range } = props;
  const [typed, setTyped] = useState<string | null>(null);
  return (
    <Field label={label} hint={hint}>
      {(id) => (
        <input
          id={id}
          type="number"
          {...range}
          value={typed ?? value}
          onBlur={() => setTyped(null)}
          onChange={({ target }) => {
            setTyped(target.value);
            if (target.value !== '' && target.validity.valid) onChange(target.valueAsNumber);
          }}
        />
      )}
    </Field>
  );
}

/** A number that is null until its box is ticked, and then starts at `initial`. */
export function NullableNumberField(
  props: FieldProps<number | null> & NumberRange & { checkLabel: string; initial: number },
) {
  const { checkLabel, initial, value, ...number } = props;
  return (
    <>
      <CheckField label={checkLabel} value={value !== null} onChange={(on) => number.onChange(on ? initial : null)} />
      {value !== null && <NumberField {...number} value={value} />}
    </>
  );
}

export type Choice<Value> = readonly [value: Value, text: string];

interface SelectProps<Value> extends Omit<FieldProps<Value>, 'hint'> {
  choices: readonly Choice<Value>[];
  id?: string;
}

const MOST_CHOICES_LISTED = 300;

/** A menu over values of any type. Without an `id` for a visible label, `label` names it for screen readers. */
export function Select<const Value>(props: SelectProps<Value>) {
  const [typed, setTyped] = useState('');
  const { label, value, choices } = props;
  if (choices.length <= MOST_CHOICES_LISTED) return <Menu {...props} />;
  const wanted = foldLabel(typed);
  const matching = new Set(
    choices.filter(([, text]) => foldLabel(text).includes(wanted)).slice(0, MOST_CHOICES_LISTED),
  );
  // The first is often "All", and is the way back.
  const listed = choices.filter((choice, at) => at === 0 || choice[0] === value || matching.has(choice));
  return (
    <span className="row">
      <Menu {...props} choices={listed} />
      <input
        type="search"
        aria-label={`Find among the values of ${label}`}
        placeholder={`Find among ${formatCount(choices.length)}`}
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
      />
    </span>
  );
}

function Menu<const Value>({ label, value, onChange, choices, id }: SelectProps<Value>) {
  return (
    <select
      id={id}
      aria-label={id ? undefined : label}
      value={choices.findIndex(([candidate]) => candidate === value)}
      onChange={(event) => onChange(choices[Number(event.target.value)]![0])}
    >
      {choices.map(([, text], index) => (
        <option key={index} value={index}>
          {text}
        </option>
      ))}
    </select>
  );
}

export function SelectField<const Value>({ hint, ...props }: SelectProps<Value> & { hint?: string }) {
  return (
    <Field label={props.label} hint={hint}>
      {(id) => <Select {...props} id={id} />}
    </Field>
  );
}

export function CheckField({ label, value, onChange, disabled }: FieldProps<boolean> & { disabled?: boolean }) {
  return (
    <label className="check">
      <input type="checkbox" checked={value} disabled={disabled} onChange={(event) => onChange(event.target.checked)} />
      {label}
    </label>
  );
}

/** Any number of the choices. */
export function CheckGroup<Value>(
  props: Omit<FieldProps<Value[]>, 'value'> & {
    value: readonly Value[];
    choices: readonly Choice<Value>[];
    disabled?: readonly Value[];
  },
) {
  const { label, value: chosen, onChange, choices, disabled } = props;
  return (
    <fieldset>
      <legend className="caption">{label}</legend>
      <div className="row">
        {choices.map(([value, text], index) => (
          <CheckField
            key={index}
            label={text}
            value={chosen.includes(value)}
            disabled={disabled?.includes(value)}
            onChange={(on) => onChange(on ? [...chosen, value] : chosen.filter((other) => other !== value))}
          />
        ))}
      </div>
    </fieldset>
  );
}
