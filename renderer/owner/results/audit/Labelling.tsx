import { useState } from 'react';
import { sentences } from '../../../../shared/report.ts';
import { plural } from '../../../../shared/text.ts';
import { type CallOptions, owner } from '../../../api/client.ts';
import { useQuery } from '../../../api/hooks.ts';
import { ActionButton } from '../../../ui/ActionButton.tsx';
import { CheckGroup } from '../../../ui/fields.tsx';
import { RaterLabel, Section } from '../../../ui/layout.tsx';
import { ProgressCell } from '../../../ui/ProgressCell.tsx';
import { hrefTo, hrefWith } from '../../../ui/route.tsx';
import { Table } from '../../../ui/Table.tsx';
import { useChosenRaters } from '../../parts/chosen-raters.ts';
import { handOver } from '../../parts/hand-over.ts';
import { AddRatersDialog } from '../../people/RaterDialogs.tsx';
import { type Audit, NextStep } from './figures.tsx';
import { SampleFold } from './SampleFold.tsx';

function AskAnother({ audit: { id, toResolve } }: { audit: Audit }) {
  const people = useQuery(owner.listRaters, {}).data?.filter(({ kind }) => kind === 'human') ?? [];
  const raters = useChosenRaters(people);
  const [adding, setAdding] = useState(false);
  const ask = (options: CallOptions) => owner.askAnotherRater({ id, raterIds: raters.value }, options);
  return (
    <Section
      title="Unresolved cases"
      lead={`On ${plural(toResolve, 'case')} the raters tie or cannot tell. Each can go to one more rater who has not seen it. Until then the results give a range.`}
    >
      <CheckGroup label="Who may be asked" {...raters} />
      <div className="row">
        <ActionButton disabled={raters.value.length === 0} run={ask}>
          Ask another rater
        </ActionButton>
        <button type="button" onClick={() => setAdding(true)}>
          Add raters
        </button>
      </div>
      {adding && <AddRatersDialog onClose={() => setAdding(false)} />}
    </Section>
  );
}

export function Labelling({ audit }: { audit: Audit }) {
  const { work, roundId, toResolve } = audit;
  const isDone = audit.step !== 'label';
  const hasSimulated = work.some(({ kind }) => kind === 'simulated');
  return (
    <>
      <Section
        title={isDone ? 'The labels are in' : 'The cases are waiting for labels'}
        lead={
          roundId === null
            ? 'This audit uses the labels that were already given.'
            : sentences(
                'Raters see neither the verdict, nor the judge’s reasoning, nor the model’s name. They get these cases after any other work that they have.',
                audit.request.stopEarly &&
                  'Where the first labels differ a case goes to the next rater, so someone who has finished may get more.',
              )
        }
        actions={
          isDone ? (
            <NextStep href={hrefWith({ tab: null })}>see the results</NextStep>
          ) : (
            <NextStep href={hrefTo('sample')}>hand the cases out</NextStep>
          )
        }
      >
        {work.length > 0 && (
          <div className="narrow">
            <Table
              label="Labelling"
              rows={work}
              columns={[
                { title: 'Rater', cell: (rater) => <RaterLabel {...rater} /> },
                { title: 'Labelled', numeric: true, cell: (rater) => <ProgressCell {...rater} /> },
              ]}
              actions={({ id, name, kind, done, total }) =>
                kind === 'human' &&
                done < total && (
                  <ActionButton
                    aria-label={`Label here as ${name}`}
                    run={() => handOver(id, hrefWith({ tab: 'label' }))}
                  >
                    Label here
                  </ActionButton>
                )
              }
            />
          </div>
        )}
      </Section>
      {toResolve > 0 && !hasSimulated && <AskAnother audit={audit} />}
      {!isDone && (
        <p className="muted">
          If you label too, do that first: <a href={hrefWith({ tab: 'read' })}>the results so far</a> show the judge’s
          verdicts.
        </p>
      )}
      <SampleFold audit={audit} />
    </>
  );
}
