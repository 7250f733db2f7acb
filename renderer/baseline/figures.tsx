import type { ReactNode } from 'react';
import type { Figure } from '../../shared/analysis/baseline-figure.ts';
import type { RowName } from '../../shared/analysis/baseline-scores.ts';
import { GAP_FORMAT, MSR_FORMAT } from '../../shared/analysis/baseline-words.ts';
import { type InputOf, owner } from '../api/client.ts';
import { useAction } from '../api/hooks.ts';
import { showItems } from '../items/show-items.ts';
import { EstimateText } from '../ui/EstimateText.tsx';
import { Problem } from '../ui/states.tsx';

/** Names the items behind a figure. They are looked up only when it is clicked. */
export type Behind = InputOf<typeof owner.baselineItems>;

interface LinkProps {
  title: string;
  behind: Behind;
}

export function ItemsLink({ title, behind, children }: LinkProps & { children: ReactNode }) {
  const opening = useAction();
  const open = () =>
    opening.run(async (options) => showItems({ title, itemIds: await owner.baselineItems(behind, options) }));
  return (
    <>
      <button type="button" className="link figure-link" title={`Show the items: ${title}`} onClick={open}>
        {children}
      </button>
      <Problem>{opening.error}</Problem>
    </>
  );
}

/** An MSR or, with `signed`, a difference. */
export function FigureLink({
  figure: { estimate },
  signed,
  ...link
}: LinkProps & { figure: Figure; signed?: boolean }) {
  const text = <EstimateText estimate={estimate} {...(signed ? GAP_FORMAT : MSR_FORMAT)} />;
  return estimate.value === null ? text : <ItemsLink {...link}>{text}</ItemsLink>;
}

export function RowLabel({ name, kind }: Pick<RowName, 'name' | 'kind'>) {
  return (
    <span className={`row-label ${kind === 'model' ? 'model' : kind.endsWith('majority') ? 'majority' : 'individual'}`}>
      {name}
    </span>
  );
}

export const isMajority = ({ kind }: RowName): boolean => kind.endsWith('majority');
