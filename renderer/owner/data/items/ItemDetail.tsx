import { useState } from 'react';
import { ownQuestion } from '../../../../shared/nouns/question.ts';
import { type OutputOf, owner } from '../../../api/client.ts';
import { type Query, useQuery } from '../../../api/hooks.ts';
import { RaterLabel } from '../../../ui/layout.tsx';
import { ActionButton } from '../../../ui/ActionButton.tsx';
import { Loaded } from '../../../ui/states.tsx';
import { Term } from '../../../ui/Term.tsx';
import { ItemText } from '../../parts/ItemText.tsx';
import { RetireDialog } from '../../parts/RetireDialog.tsx';
import { shownSelection } from '../../parts/show-items.ts';
import { EditItem } from './EditItem.tsx';
import { type DescribedItem, ItemAnswers } from './ItemAnswers.tsx';

function Detail({ described }: { described: DescribedItem }) {
  const { item, set, remarks, retirement, canRetire } = described;
  const [dialog, setDialog] = useState<'edit' | 'retire' | null>(null);
  const [notes, setNotes] = useState<string[]>([]);
  // Whoever comes from a figure is after the answers, which a long text would push out of sight.
  const answersFirst = shownSelection() !== null;
  const facts = [
    ['set', set.name],
    ['cluster', item.cluster],
    ['family', item.family],
    ...Object.entries(item.facets),
    ...set.questions.map(({ id, name }) => [
      set.questions.length > 1 ? `gold (${name})` : 'gold',
      ownQuestion(item, id).gold,
    ]),
  ];
  return (
    <>
      <div className="stack tight">
        <div className="row spread">
          <h2>{item.key}</h2>
          {!retirement && (
            <div className="row">
              <button type="button" className="quiet" onClick={() => setDialog('edit')}>
                Edit
              </button>
              {canRetire && (
                <button type="button" className="quiet" onClick={() => setDialog('retire')}>
                  Retire
                </button>
              )}
            </div>
          )}
        </div>
        <p className="row caption">
          {facts.map(
            ([name, value], index) =>
              value && (
                <span key={index}>
                  <Term>{name ?? ''}</Term>: <strong>{value}</strong>
                </span>
              ),
          )}
        </p>
      </div>
      {retirement && (
        <div className="notice row" role="status">
          <span>
            {retirement.isOwn ? 'This item is retired' : 'This item is retired with what it belongs to'}, so nobody is
            given it and it is in no result. {retirement.reason}
          </span>
          {retirement.isOwn && canRetire && (
            <ActionButton run={() => owner.retireItem({ id: item.id, retired: false })}>Bring it back</ActionButton>
          )}
        </div>
      )}
      {notes.length > 0 && (
        <p className="notice" role="status">
          {notes.join(' ')}
        </p>
      )}
      {!answersFirst && <ItemText set={set} item={item} />}
      {remarks.map(({ rater, note, flagged }) => (
        <p key={rater.id} className={flagged ? 'notice problem' : 'notice'}>
          <RaterLabel {...rater} /> {flagged ? 'flagged this' : 'left a note'}
          {note && `: ${note}`}
        </p>
      ))}
      {set.questions.map((question) => (
        <ItemAnswers key={question.id} described={described} question={question} />
      ))}
      {answersFirst && <ItemText set={set} item={item} />}
      {dialog === 'edit' && <EditItem described={described} onSaved={setNotes} onClose={() => setDialog(null)} />}
      {dialog === 'retire' && (
        <RetireDialog
          name={item.key}
          retire={(reason) => owner.retireItem({ id: item.id, reason })}
          onClose={() => setDialog(null)}
        />
      )}
    </>
  );
}

/** An item with everything that raters are not shown: its gold, its facets and every answer. */
export function ItemDetail({ id }: { id: number }) {
  return <LoadedItem query={useQuery(owner.describeItem, { id })} />;
}

export function LoadedItem({ query }: { query: Query<OutputOf<typeof owner.describeItem>> }) {
  return (
    <article key={query.data?.item.id} className="item-detail" aria-label="Open item" tabIndex={0}>
      <Loaded query={query}>{(described) => <Detail described={described} />}</Loaded>
    </article>
  );
}
