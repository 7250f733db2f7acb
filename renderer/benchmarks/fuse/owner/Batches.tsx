import { useState } from 'react';
import { FLAG_FACET } from '../../../../shared/benchmarks/fuse/simulate/flag.ts';
import { describeSampling, type ModelSettings } from '../../../../shared/models/server.ts';
import { formatCount } from '../../../../shared/text.ts';
import { type OutputOf, owner } from '../../../api/client.ts';
import { useQuery } from '../../../api/hooks.ts';
import { KeyField } from '../../../owner/models/ModelFields.tsx';
import { hrefToItem } from '../../../owner/parts/show-items.ts';
import { ActionButton } from '../../../ui/ActionButton.tsx';
import { Facts } from '../../../ui/Blocks.tsx';
import { Dialog } from '../../../ui/Dialog.tsx';
import { useFields } from '../../../ui/fields.tsx';
import { FormDialog } from '../../../ui/FormDialog.tsx';
import { Section } from '../../../ui/layout.tsx';
import { hrefTo } from '../../../ui/route.tsx';
import { Problem } from '../../../ui/states.tsx';
import { Table } from '../../../ui/Table.tsx';
import { PROMPT_FIELDS } from './BatchForm.tsx';

type Batch = OutputOf<typeof owner.listSimulationBatches>[number];
type Shown = { batch: Batch; onClose(): void };

const serverText = (server: ModelSettings) =>
  [`${server.model} at ${server.baseUrl}`, ...describeSampling(server)].join(', ');

function Resume({ batch: { id: batchId, name, server, judge, done }, onClose }: Shown) {
  const [request, field] = useFields({ batchId, key: '', judgeKey: '' });
  const discard = () => owner.discardSimulationBatch({ batchId }).then(onClose);
  return (
    <FormDialog
      title={`Resume ${name}`}
      submitLabel="Resume"
      onSubmit={() => owner.resumeSimulating(request)}
      otherActions={done === 0 && <ActionButton run={discard}>Discard the batch</ActionButton>}
      onClose={onClose}
    >
      <KeyField label="Key" hint={serverText(server)} {...field('key')} />
      {judge && <KeyField label="Judge’s key" hint={serverText(judge)} {...field('judgeKey')} />}
    </FormDialog>
  );
}

function Settings({ batch, onClose }: Shown) {
  const facts = [
    { label: 'Model', value: serverText(batch.server) },
    { label: 'Judge model', value: batch.judge ? serverText(batch.judge) : 'None' },
    { label: 'Templates', value: batch.templates.join(', ') },
    { label: 'Repeats of each motive', value: batch.repeats },
    { label: 'Debriefs at each level', value: batch.debriefs },
    ...PROMPT_FIELDS.map(([key, label]) => ({ label, value: <p className="verbatim">{batch.prompts[key]}</p> })),
  ];
  return (
    <Dialog wide title={`Settings of ${batch.name}`} onClose={onClose}>
      <Facts facts={facts} />
    </Dialog>
  );
}

function Flagged({ batch, onClose }: Shown) {
  return (
    <Dialog wide title={`Flagged in ${batch.name}`} onClose={onClose}>
      <p className="muted">Their events and debriefs stay in the sets. Filter them by the facet {FLAG_FACET}.</p>
      <Table
        label="Flagged simulations"
        rows={batch.flagged}
        columns={[
          { title: 'Template', cell: ({ itemId, template }) => <a href={hrefToItem(itemId)}>{template}</a> },
          { title: 'Motive', cell: ({ motive }) => motive },
          { title: 'Stated', cell: ({ stated }) => stated },
          { title: 'Why', cell: ({ evidence }) => <p className="verbatim">{evidence}</p> },
        ]}
      />
    </Dialog>
  );
}

export function Batches() {
  const { data: batches = [], error } = useQuery(owner.listSimulationBatches, {});
  const jobs = useQuery(owner.listBackgroundJobs, {}).data ?? [];
  const [open, setOpen] = useState<{ View: typeof Resume; batch: Batch } | null>(null);
  if (batches.length === 0) return <Problem>{error}</Problem>;
  const opener = (View: typeof Resume, batch: Batch, text: string) => (
    <button type="button" className="link" onClick={() => setOpen({ View, batch })}>
      {text}
    </button>
  );
  const canResume = ({ id, done, total }: Batch) =>
    done < total && !jobs.some((job) => job.id === `simulate/${id}` && job.state === 'running');
  const setLinks = ({ sets }: Batch) => (
    <div className="row">
      {sets.map(({ id, name }) => (
        <a key={id} href={hrefTo('items', { set: id })}>
          {name}
        </a>
      ))}
    </div>
  );
  return (
    <Section title="Batches">
      <Table
        label="Batches"
        rows={batches}
        columns={[
          { title: 'Batch', cell: (batch) => opener(Settings, batch, batch.name) },
          { title: 'Model', cell: ({ server }) => server.model },
          {
            title: 'Simulations',
            numeric: true,
            cell: ({ done, total }) => `${formatCount(done)} of ${formatCount(total)}`,
          },
          {
            title: 'Flagged',
            numeric: true,
            cell: (batch) =>
              batch.flagged.length > 0
                ? opener(Flagged, batch, `${formatCount(batch.flagged.length)} flagged`)
                : 'None',
          },
          { title: 'Tokens in', numeric: true, cell: ({ promptTokens }) => formatCount(promptTokens) },
          { title: 'Tokens out', numeric: true, cell: ({ completionTokens }) => formatCount(completionTokens) },
          { title: 'Model-written sets', cell: setLinks },
          { title: '', cell: (batch) => canResume(batch) && opener(Resume, batch, 'Resume') },
        ]}
      />
      {open && <open.View batch={open.batch} onClose={() => setOpen(null)} />}
    </Section>
  );
}
