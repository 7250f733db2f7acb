import type { MajorityRule } from '../../../shared/analysis/majority.ts';
import { NumberField, SelectField } from '../../ui/fields.tsx';

export function RuleChoices({ value: rule, onChange }: { value: MajorityRule; onChange(rule: MajorityRule): void }) {
  const change = (changes: Partial<MajorityRule>) => onChange({ ...rule, ...changes });
  return (
    <>
      <SelectField
        label="Majority"
        value={rule.strict}
        choices={[
          [false, 'Most votes'],
          [true, 'Strict'],
        ]}
        onChange={(strict) => change({ strict })}
      />
      <SelectField
        label="“Can’t tell”"
        value={rule.ignoreAbstain}
        choices={[
          [false, 'Is a vote'],
          [true, 'Is ignored'],
        ]}
        onChange={(ignoreAbstain) => change({ ignoreAbstain })}
      />
      <NumberField
        label="Fewest votes"
        value={rule.minVotes}
        min={1}
        max={1000}
        onChange={(minVotes) => change({ minVotes })}
      />
    </>
  );
}
