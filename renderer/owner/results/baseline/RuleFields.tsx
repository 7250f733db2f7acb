import { useState } from 'react';
import type { MajorityRule } from '../../../../shared/analysis/majority.ts';
import { owner } from '../../../api/client.ts';
import { Problem } from '../../../ui/states.tsx';
import { RuleChoices } from '../../parts/RuleChoices.tsx';
import { useSaving } from './settings.ts';

/** The study's own rule, which is stored as it is changed. */
export function RuleFields({ stored, onSettled }: { stored: MajorityRule; onSettled(rule: MajorityRule): void }) {
  const [rule, setRule] = useState(stored);
  const { save, error } = useSaving<MajorityRule>(owner.saveMajorityRule, onSettled);
  function change(next: MajorityRule) {
    setRule(next);
    save(next);
  }
  return (
    <>
      <RuleChoices value={rule} onChange={change} />
      <Problem>{error}</Problem>
    </>
  );
}
