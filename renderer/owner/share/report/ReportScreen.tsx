import { useState } from 'react';
import { type CallOptions, download, owner } from '../../../api/client.ts';
import { useAction, useQuery } from '../../../api/hooks.ts';
import { CheckField, SelectField } from '../../../ui/fields.tsx';
import { Page, Section } from '../../../ui/layout.tsx';
import { setParams, useParam } from '../../../ui/route.tsx';
import { ActionStatus, Loaded, NothingYet, Problem } from '../../../ui/states.tsx';
import './report.css';
import { ReportBlockView } from './ReportBlockView.tsx';
import { StudyRecordDialog } from './StudyRecordDialog.tsx';

export function ReportScreen() {
  const groupings = useQuery(owner.listGroupings, {}).data ?? [];
  const showsGroups = useParam('groups') !== null;
  const everyChart = useParam('charts') !== null;
  const request = { byGroup: showsGroups ? groupings : [], everyChart };
  const query = useQuery(owner.readReport, request);
  const shownTitle = useParam('part');
  const [editing, setEditing] = useState(false);
  const saving = useAction();
  const save = () => saving.run((options) => owner.prepareReport(request, options).then(download), { refresh: false });
  const [cautions, setCautions] = useState<string[]>([]);

  async function share(options: CallOptions) {
    const copy = await owner.prepareShareableCopy({}, options);
    setCautions(copy.cautions);
    download(copy.file);
  }

  return (
    <Page
      title="Report"
      lead="The report opens with a summary. Then come each result’s table and figure, the methods for your paper, and an appendix of everything else. A shareable copy is the study itself, with people’s names replaced."
      actions={
        <>
          <button type="button" onClick={() => setEditing(true)}>
            Recruitment and pay
          </button>
          <button type="button" disabled={saving.busy} onClick={() => saving.run(share, { refresh: false })}>
            Save a shareable copy
          </button>
          <button type="button" className="primary" disabled={saving.busy} onClick={save}>
            Save as one HTML file
          </button>
        </>
      }
    >
      <ActionStatus action={saving} />
      <Problem>{cautions.join('\n')}</Problem>
      <Loaded query={query}>
        {(sections) => {
          const section = sections.find(({ title }) => title === shownTitle) ?? sections[0];
          if (!section)
            return (
              <NothingYet title="Nothing to report yet" next="See the next step" screen="overview">
                The report is written once people or models have answered, or played.
              </NothingYet>
            );
          const hasUndrawn = section.blocks.some((block) => block.kind === 'picture' && block.svg === null);
          return (
            <>
              <div className="row fields">
                <SelectField
                  label="Part"
                  value={section.title}
                  choices={sections.map(({ number, title }) => [title, number ? `${number}. ${title}` : title])}
                  onChange={(part) => setParams({ part })}
                />
                {groupings.length > 0 && (
                  <CheckField
                    label="Add tables by group of raters"
                    value={showsGroups}
                    onChange={(on) => setParams({ groups: on ? 1 : null })}
                  />
                )}
                {hasUndrawn && (
                  <button type="button" onClick={() => setParams({ charts: 1 })}>
                    Draw every chart
                  </button>
                )}
              </div>
              <Section key={section.title} title={section.title}>
                {section.blocks.map((block, index) => (
                  <ReportBlockView key={index} section={section.title} block={block} />
                ))}
              </Section>
            </>
          );
        }}
      </Loaded>
      {editing && <StudyRecordDialog onClose={() => setEditing(false)} />}
    </Page>
  );
}
