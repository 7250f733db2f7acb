import { formatDuration, plural } from '../../../../shared/text.ts';
import { type CallOptions, download, owner } from '../../../api/client.ts';
import { ActionButton } from '../../../ui/ActionButton.tsx';
import { Section } from '../../../ui/layout.tsx';
import { type Column, Table } from '../../../ui/Table.tsx';
import { formatMoment } from '../../../ui/time.ts';
import type { EndpointStatus } from './status.ts';

type Listed = EndpointStatus['latest'][number];

const STATES: Record<Listed['state'], string> = {
  waiting: 'Not answered',
  answered: 'Kept for a resend',
  delivered: 'Delivered',
  removed: 'Removed',
};

const LEADING: Column<Listed>[] = [
  { title: 'Request', cell: ({ id }) => id },
  { title: 'Received', cell: ({ receivedAt }) => formatMoment(receivedAt) },
  { title: 'Person', cell: ({ person }) => person ?? <span className="muted">Whoever is free</span> },
  { title: 'Times sent', numeric: true, cell: ({ sends }) => sends },
];

export function Queue({ queue }: Pick<EndpointStatus, 'queue'>) {
  return (
    <Section
      title="Queue"
      lead={queue.length === 0 && 'No request is waiting. They appear here as a harness sends them.'}
    >
      <Table
        label="Waiting requests"
        rows={queue}
        columns={[
          ...LEADING,
          {
            title: 'Seen',
            cell: ({ shownAt, personHasLeft }) => (personHasLeft ? 'The person has left' : shownAt ? 'Yes' : 'Not yet'),
          },
          { title: 'Harness', cell: ({ connected }) => (connected ? 'Waiting' : 'Hung up') },
        ]}
        actions={({ id }) => (
          <ActionButton
            key={id}
            className="quiet"
            aria-label={`Remove request ${id}`}
            run={() => owner.removeRequest({ id })}
          >
            Remove
          </ActionButton>
        )}
        empty={null}
      />
    </Section>
  );
}

const timeTaken = ({ shownAt, answeredAt }: Listed) =>
  shownAt && answeredAt && formatDuration((Date.parse(answeredAt) - Date.parse(shownAt)) / 1000);

export function Exchanges({ recorded, latest }: EndpointStatus) {
  const save = (options: CallOptions) => owner.prepareExchanges({}, options).then(download);
  const shown = latest.length < recorded ? ` The latest ${latest.length} are listed.` : '';
  return (
    <Section
      title="Record"
      lead={`The study holds ${plural(recorded, 'exchange')}. Juryroom uses them to tell who played in the results that you import.${shown}`}
      actions={<ActionButton run={save}>Download as JSONL</ActionButton>}
    >
      <Table
        label="Recorded exchanges"
        rows={latest}
        columns={[
          ...LEADING,
          { title: 'Took', numeric: true, cell: timeTaken },
          { title: 'State', cell: ({ state }) => STATES[state] },
          { title: 'Answer', cell: ({ reply }) => <span className="truncate exchange-gist">{reply}</span> },
        ]}
      />
    </Section>
  );
}
