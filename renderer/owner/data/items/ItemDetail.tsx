import { useState } from 'react';
import { ownQuestion } from '../../../../shared/nouns/question.ts';
import { type OutputOf, owner } from '../../../api/client.ts';
import { type Query, useQuery } from '../../../api/hooks.ts';
import { FormDialog } from '../../../ui/FormDialog.tsx';
import { RaterLabel } from '../../../ui/layout.tsx';
import { Loaded } from '../../../ui/states.tsx';
import { Term } from '../../../ui/Term.tsx';
import { ItemText } from '../../parts/ItemText.tsx';
import { OwnQuestionsFields, tidiedOwn } from '../../parts/OwnQuestionFields.tsx';
import { shownSelection } from '../../parts/show-items.ts';
import { type DescribedItem, ItemAnswers } from './ItemAnswers.tsx';

function EditQuestion({ described: { item, set }, onClose }: { described: DescribedItem; onClose(): void }) {
  const [typed, setTyped] = useState(item.questions);
  async function save() {
    for (const question of set.questions) {
      const own = ownQuestion({ questions: typed }, question.id);
      if (JSON.stringify(own) === JSON.stringify(ownQuestion(item, question.id))) continue;
      const { prompt, options, gold } = tidiedOwn(question, own);
      const edit = { prompt: prompt ?? '', options: options ?? [], gold };
      await owner.editItemQuestion({ id: item.id, question: question.id, ...edit });
    }
  }
  return (
    <FormDialog title="This item’s questions" submitLabel="Save" onSubmit={save} onClose={onClose}>
      <OwnQuestionsFields set={set} value={typed} goldLabel="Gold" hasReference onChange={setTyped} />
    </FormDialog>
  );
}

function Detail({ described }: { described: DescribedItem }) {
  const { item, set, remarks } = described;
  const [editing, setEditing] = useState(false);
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
          <button type="button" className="quiet" onClick={() => setEditing(true)}>
            Edit question or gold
          </button>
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
      {editing && <EditQuestion described={described} onClose={() => setEditing(false)} />}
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
