import type { ReactNode } from 'react';
import { membersOf } from '../../../../shared/analysis/panel-names.ts';
import type { Panel } from '../../../../shared/nouns/rater.ts';
import { type OutputOf, owner } from '../../../api/client.ts';
import { useQuery } from '../../../api/hooks.ts';
import { Facts } from '../../../ui/Blocks.tsx';
import { Loaded } from '../../../ui/states.tsx';
import { ItemText } from '../../parts/ItemText.tsx';
import { hrefToItem } from '../../parts/show-items.ts';

export type ReviewedCase = OutputOf<typeof owner.listAuditCases>[number];

/** A case as raters read it, beside all that was kept from them. */
export function CaseView({ shown, panel, children }: { shown: ReviewedCase; panel: Panel; children?: ReactNode }) {
  const { itemId, name, gold, verdicts, votes, said } = shown;
  const text = useQuery(owner.describeItem, { id: itemId });
  return (
    <div className="audit-case">
      <Loaded query={text}>{({ set, item }) => <ItemText set={set} item={item} />}</Loaded>
      <div className="stack loose">
        <div className="stack tight">
          <a href={hrefToItem(itemId)}>{name}</a>
          {gold !== null && <p>Gold: {gold}</p>}
        </div>
        {verdicts.map(({ judge, label, reasoning }) => (
          <div key={judge} className="stack tight">
            <h3>
              {judge}: {label ?? 'unparsed'}
            </h3>
            <p className={reasoning ? 'reasoning' : 'muted'} dir="auto">
              {reasoning ?? 'No reasoning was kept.'}
            </p>
          </div>
        ))}
        <div className="stack tight">
          <h3>
            The {membersOf(panel)}: {said ?? 'unresolved'}
          </h3>
          <Facts facts={votes.map(({ rater, label }) => ({ label: rater, value: label }))} />
        </div>
        {children}
      </div>
    </div>
  );
}

export function Stepper({ place, count, onChange }: { place: number; count: number; onChange(place: number): void }) {
  return (
    <div className="row">
      <button type="button" data-repeatable disabled={place === 0} onClick={() => onChange(place - 1)}>
        Previous
      </button>
      <span role="status">
        {place + 1} of {count}
      </span>
      <button type="button" data-repeatable disabled={place >= count - 1} onClick={() => onChange(place + 1)}>
        Next
      </button>
    </div>
  );
}
