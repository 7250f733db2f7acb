import { useState } from 'react';
import { ANYONE } from '../../../../shared/endpoint/names.ts';
import { owner } from '../../../api/client.ts';
import { useAction } from '../../../api/hooks.ts';
import { ActionButton } from '../../../ui/ActionButton.tsx';
import { Facts } from '../../../ui/Blocks.tsx';
import { SelectField } from '../../../ui/fields.tsx';
import { Section } from '../../../ui/layout.tsx';
import { Table } from '../../../ui/Table.tsx';
import { handOver, openRaterWindow } from '../../parts/hand-over.ts';
import type { EndpointStatus } from './status.ts';

type Endpoint = NonNullable<EndpointStatus['endpoint']>;

function Copyable({ label, text, block = false }: { label: string; text: string; block?: boolean }) {
  const copying = useAction();
  const [copied, setCopied] = useState<string | null>(null);
  const copy = () =>
    copying.run(() => navigator.clipboard.writeText(text).then(() => setCopied(text)), { refresh: false });
  const action = copying.error ? 'Select it to copy' : copied === text ? 'Copied' : 'Copy';
  return (
    <span className={block ? 'copyable block' : 'copyable'}>
      <code className="verbatim">{text}</code>
      <button type="button" className="link" aria-label={`${action} ${label}`} onClick={copy}>
        {action}
      </button>
    </span>
  );
}

function People({ people }: Pick<Endpoint, 'people'>) {
  return (
    <Table
      label="People who answer"
      rows={people}
      columns={[
        { title: 'Person', cell: ({ name }) => name },
        { title: 'Their own model name', cell: ({ model }) => <code>{model}</code> },
      ]}
      actions={({ id, name }) => (
        <>
          <ActionButton aria-label={`Open a window for ${name}`} run={() => openRaterWindow(id)}>
            Open a window
          </ActionButton>{' '}
          <ActionButton aria-label={`Answer here as ${name}`} run={() => handOver(id)}>
            Answer here
          </ActionButton>
        </>
      )}
    />
  );
}

export function Commands({ people, commands }: Endpoint) {
  const [model, setModel] = useState(ANYONE);
  return (
    <Section
      title="Run a harness"
      lead="Put the opponent’s model in place of OTHER_MODEL. Set OPENAI_API_KEY to the opponent’s own key, or to anything if it needs none. Juryroom’s key is in the address."
    >
      <SelectField
        label="Played by"
        value={model}
        onChange={setModel}
        choices={[[ANYONE, 'Whoever is free'], ...people.map((person) => [person.model, person.name] as const)]}
      />
      {commands
        .filter((each) => each.model === model)
        .map(({ title, command }) => (
          <div key={title} className="stack tight">
            <span className="caption">{title}</span>
            <Copyable block label={`the command for ${title}`} text={command} />
          </div>
        ))}
    </Section>
  );
}

export function Connection({ endpoint }: { endpoint: Endpoint }) {
  const facts = [
    { label: 'Base URL', text: endpoint.baseUrl },
    { label: 'Key', text: endpoint.key },
    { label: 'Base URL with the key in it', text: endpoint.keyedUrl },
    { label: 'Model', text: ANYONE },
  ];
  return (
    <Section
      title="On"
      lead="The key is not saved anywhere. It lasts until the endpoint is switched off."
      actions={<ActionButton run={() => owner.switchEndpointOff({})}>Switch off</ActionButton>}
    >
      <Facts facts={facts.map((fact) => ({ label: fact.label, value: <Copyable {...fact} /> }))} />
      <People people={endpoint.people} />
    </Section>
  );
}
