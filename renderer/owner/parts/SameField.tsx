import { useId } from 'react';

interface SameFieldProps {
  question: string;
  /** What follows from each answer. */
  yes: string;
  no: string;
  value: boolean | undefined;
  onChange(same: boolean): void;
}

/** Asks whether something that was reworded is still the same. Neither answer is chosen for the owner. */
export function SameField({ question, yes, no, value, onChange }: SameFieldProps) {
  const name = useId();
  return (
    <fieldset className="stack tight">
      <legend>
        <strong>{question}</strong>
      </legend>
      {[true, false].map((same) => (
        <label key={String(same)} className="check">
          <input type="radio" name={name} required checked={value === same} onChange={() => onChange(same)} />
          {same ? `Yes. ${yes}` : `No. ${no}`}
        </label>
      ))}
    </fieldset>
  );
}
