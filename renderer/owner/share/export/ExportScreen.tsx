import { useState } from 'react';
import { ExportFormat, ExportKind } from '../../../../shared/export-kinds.ts';
import { download, owner } from '../../../api/client.ts';
import { useAction, useQuery } from '../../../api/hooks.ts';
import { CheckField, type Choice, SelectField } from '../../../ui/fields.tsx';
import { Page, Section } from '../../../ui/layout.tsx';
import { ActionStatus } from '../../../ui/states.tsx';
import { Table } from '../../../ui/Table.tsx';
import { Handouts } from './Handouts.tsx';
import { Replication } from './Replication.tsx';

const CONTENTS: Record<ExportKind, string> = {
  answers: 'One row for each rater, item and question, with the time taken and the option order shown.',
  items: 'One row for each item, with its text, options, right answer (gold) and other columns.',
  majority: 'One row for each item and question, with the majority label and the votes.',
  episodes: 'One row for each game played or imported, with its scores.',
  raters: 'One row for each rater, with consent, questionnaire, checks, flags, work done, time and completion code.',
  participants: 'One row for each person who came by a join link, with their participant id and whether they finished.',
  rounds: 'One row for each round and version of the guidelines, with its terms and the text that raters saw.',
  assignments:
    'One row for each item dealt to a rater: whether it is open or done, its round, its stratum and its chance of being drawn. The last two can give away the gold, so keep them from raters.',
};

export function ExportScreen() {
  const [format, setFormat] = useState<ExportFormat>('csv');
  const [pseudonyms, setPseudonyms] = useState(false);
  const [set, setSet] = useState('');
  const { data: sets = [] } = useQuery(owner.setsToExport, {});
  const { hasEpisodes = false, hasParticipants = false } = useQuery(owner.describeContents, {}).data ?? {};
  const isOffered: Partial<Record<ExportKind, boolean>> = { episodes: hasEpisodes, participants: hasParticipants };
  const saving = useAction();
  const save = (kind: ExportKind) =>
    saving.run((options) => owner.prepareExport({ kind, format, pseudonyms, set }, options).then(download));
  return (
    <Page title="Exports">
      <ActionStatus action={saving} />
      <Section
        title="Tables"
        lead="Save the study’s data for your own analysis. The answers and items can be imported into another study as they are."
      >
        <div className="row fields">
          <SelectField
            label="Format"
            value={format}
            choices={ExportFormat.options.map((each) => [each, each === 'parquet' ? 'Parquet' : each.toUpperCase()])}
            onChange={setFormat}
          />
          {sets.length > 1 && (
            <SelectField
              label="Set"
              value={set}
              choices={[['', 'All but audits’ samples'], ...sets.map((name): Choice<string> => [name, name])]}
              onChange={setSet}
            />
          )}
          <CheckField label="Replace people’s names with pseudonyms" value={pseudonyms} onChange={setPseudonyms} />
        </div>
        <Table
          label="Tables"
          rows={ExportKind.options.filter((kind) => isOffered[kind] ?? true)}
          columns={[
            { title: 'Table', cell: (kind) => kind },
            { title: 'Holds', cell: (kind) => <span className="muted">{CONTENTS[kind]}</span> },
          ]}
          actions={(kind) => (
            <button type="button" aria-label={`Save ${kind}`} disabled={saving.busy} onClick={() => save(kind)}>
              Save
            </button>
          )}
        />
      </Section>
      <Replication />
      {sets.length > 0 && <Handouts sets={sets} />}
    </Page>
  );
}
