import type { ReactNode } from 'react';
import type { Remedy } from '../../../../shared/rounds/plan-round.ts';
import type { RoundRequest } from '../../../../shared/rounds/request.ts';
import { describeCost, describeMet } from '../../../../shared/rounds/words.ts';
import { formatCount, formatCountRange, plural } from '../../../../shared/text.ts';
import { type OutputOf, owner } from '../../../api/client.ts';
import type { Query } from '../../../api/hooks.ts';
import { ActionButton } from '../../../ui/ActionButton.tsx';
import { Section } from '../../../ui/layout.tsx';
import { goTo } from '../../../ui/route.tsx';
import { Loaded } from '../../../ui/states.tsx';
import { Table } from '../../../ui/Table.tsx';
import { Explained, Term } from '../../../ui/Term.tsx';

export type Preview = OutputOf<typeof owner.previewRound> & { request: RoundRequest; isShrunk: boolean };

interface RoundPreviewProps {
  query: Query<Preview>;
  sets: readonly { id: number; name: string }[];
  onChange(change: Partial<RoundRequest>): void;
  /** The hours and the precision. */
  children(preview: Preview): ReactNode;
}

export function RoundPreview({ query, sets, onChange, children }: RoundPreviewProps) {
  const nameOf = (setId: number) => sets.find(({ id }) => id === setId)?.name ?? '';
  const describeSizes = (sizes: RoundRequest['sets']) =>
    sizes.flatMap(({ setId, size }) => (size > 0 ? `${plural(size, 'item')} from ${nameOf(setId)}` : [])).join(' and ');

  function remedyButton(remedy: Remedy) {
    if (remedy.kind === 'add-raters') {
      return (
        <ActionButton key={remedy.kind} run={() => owner.addNumberedRaters(remedy)}>
          Add {plural(remedy.count, 'numbered rater')}
        </ActionButton>
      );
    }
    const { kind, ...change } = remedy;
    return (
      <button key={kind} type="button" onClick={() => onChange(change)}>
        {'sets' in change
          ? `Draw ${describeSizes(change.sets) || 'nothing'}`
          : `Ask for ${plural(change.answersPerItem, 'answer')} an item`}
      </button>
    );
  }

  function summary(preview: Preview) {
    const { request, problem, remedies, items, itemsPerRater, balance, unassigned, isShrunk, cost } = preview;
    const isByLink = request.share !== undefined;
    const hasRaters = isByLink || request.raterIds.length > 0;
    return (
      <div className="stack">
        {items > 0 && (
          <>
            <p className="reading">
              <strong>{describeSizes(request.sets)}</strong>, with {plural(request.answersPerItem, 'answer')} each.
              {itemsPerRater && itemsPerRater.least < items && ` Each rater gets ${formatCountRange(itemsPerRater)}.`}
              {isByLink && ` It takes at least ${plural(preview.ratersNeeded, 'person', 'people')}.`}
            </p>
            {children(preview)}
          </>
        )}
        {describeCost(cost) && <p className="notice">{describeCost(cost)}</p>}
        {preview.metBefore > 0 && <p className="notice">{describeMet(preview.metBefore)}</p>}
        {isShrunk && (
          <p className="notice">
            That is as many as these people can take. No rater gets two items of one <Term>family</Term>, because one
            would give away the other. Add people to label more.
          </p>
        )}
        {problem && (
          <div className={hasRaters ? 'notice problem stack' : 'notice stack'} role="status">
            <p>{hasRaters ? <Explained>{problem}</Explained> : 'Add or tick the people who will label.'}</p>
            <div className="row">{remedies.map(remedyButton)}</div>
          </div>
        )}
        {unassigned > 0 && (
          <p className="notice">
            Raters’ limits leave {plural(unassigned, 'answer')} with nobody to give them. You can give those to other
            people later, under Progress.
          </p>
        )}
        {request.balanceBy.length > 0 && (
          <Table
            label="Balance"
            rows={balance}
            columns={[
              { title: 'Set', cell: ({ setId }) => nameOf(setId) },
              { title: 'Balanced by', cell: ({ facet }) => <Term>{facet}</Term> },
              { title: 'Values', numeric: true, cell: ({ values }) => formatCount(values) },
              { title: 'Items each', numeric: true, cell: formatCountRange },
            ]}
            empty={null}
          />
        )}
        <div className="row">
          <ActionButton
            className="primary"
            disabled={problem !== null || query.loading}
            run={(options) =>
              owner.drawRound(request, options).then(() => goTo('sample', { tab: isByLink ? 'room' : 'here' }))
            }
          >
            Start this round
          </ActionButton>
          <span className="muted">You can undo it until someone begins.</span>
        </div>
      </div>
    );
  }

  return (
    <Section title="This round">
      <Loaded query={query}>{summary}</Loaded>
    </Section>
  );
}
