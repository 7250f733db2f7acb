import type { ReactNode } from 'react';
import type { Behind } from '../../shared/analysis/agreement-items.ts';
import { owner } from '../api/client.ts';
import { useAction } from '../api/hooks.ts';
import { showItems } from '../items/show-items.ts';
import type { useScope } from '../ui/ScopePicker.tsx';
import { Problem } from '../ui/states.tsx';

export type Scoped = ReturnType<typeof useScope>;
export type Scope = Scoped['scope'];

/** A figure that opens the items behind it. */
export function Figure({
  scope,
  title,
  behind,
  children,
}: {
  scope: Scope;
  title: string;
  behind: Behind;
  children: ReactNode;
}) {
  const action = useAction();
  const open = () =>
    action.run(async (options) =>
      showItems({ title, itemIds: await owner.agreementItems({ scope, behind }, options) }),
    );
  return (
    <>
      <button type="button" className="opens-items" title={`Open: ${title}`} onClick={open}>
        {children}
      </button>
      <Problem>{action.error}</Problem>
    </>
  );
}

export function Warnings({ warnings }: { warnings: readonly string[] }) {
  return warnings.map((warning) => (
    <p key={warning} className="warning">
      {warning}
    </p>
  ));
}

/** A cell's background for a value up to 1: blue above 0 and orange below, light enough for text in both themes. */
export const heat = (value: number | null) => ({
  background:
    value === null
      ? undefined
      : `color-mix(in srgb, var(${value < 0 ? '--orange' : '--blue'}) ${Math.min(1, Math.abs(value)) ** 1.5 * 58}%, transparent)`,
});
