import { useState } from 'react';
import { type CallOptions, download, owner } from '../../../api/client.ts';
import { ActionButton } from '../../../ui/ActionButton.tsx';
import { Section } from '../../../ui/layout.tsx';

export function Replication() {
  const [cautions, setCautions] = useState<string[]>([]);
  async function save(options: CallOptions) {
    const made = await owner.prepareReplication({}, options);
    setCautions(made.cautions);
    download(made.file);
  }
  return (
    <Section
      title="For a reviewer"
      lead="A replication folder holds the answers under pseudonyms, the items with their right answers, the design and a Python script. The script recomputes the report’s headline figures without Juryroom."
    >
      <div className="row">
        <ActionButton refresh={false} run={save}>
          Save a replication folder
        </ActionButton>
        <span className="warning" role="status">
          {cautions.join(' ')}
        </span>
      </div>
    </Section>
  );
}
