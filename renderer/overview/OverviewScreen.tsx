import { formatCount } from '../../shared/text.ts';
import { owner } from '../api/client.ts';
import { useQuery } from '../api/hooks.ts';
import { Page, Section, SimulatedNotice } from '../ui/layout.tsx';
import { hrefTo } from '../ui/route.tsx';
import { Loaded } from '../ui/states.tsx';
import { type Column, Table } from '../ui/Table.tsx';
import './overview.css';
import { stepsOf, type StudySummary } from './steps.ts';

type SetSummary = StudySummary['sets'][number];

const countColumn = (title: string, count: (set: SetSummary) => number): Column<SetSummary> => ({
  title,
  numeric: true,
  cell: (set) => formatCount(count(set)),
});

function Summary({ study }: { study: StudySummary }) {
  const steps = stepsOf(study);
  const next = steps.find(({ done }) => !done);
  const hasSimulated = study.sets.some(({ answers }) => answers.simulated > 0);
  return (
    <>
      {hasSimulated && <SimulatedNotice />}
      <Section title="Where it stands">
        <ol className="plain-list steps">
          {steps.map((step) => (
            <li key={step.title} data-done={step.done} aria-current={step === next ? 'step' : undefined}>
              <div>
                <strong>{step.title}</strong>
                <p className="muted">{step.status}</p>
              </div>
              <a className={step === next ? 'button primary' : 'button quiet'} href={hrefTo(step.screen)}>
                {step.action}
              </a>
            </li>
          ))}
        </ol>
      </Section>
      {study.sets.length > 0 && (
        <Section title="Sets">
          <Table
            label="Sets"
            rows={study.sets}
            columns={[
              { title: 'Set', cell: ({ id, name }) => <a href={hrefTo('items', { set: id })}>{name}</a> },
              countColumn('Items', ({ items }) => items),
              countColumn('With gold', ({ withGold }) => withGold),
              countColumn('Drawn', ({ drawn }) => drawn),
              countColumn('People’s answers', ({ answers }) => answers.human),
              ...(hasSimulated ? [countColumn('Simulated answers', ({ answers }) => answers.simulated)] : []),
              countColumn('Model answers', ({ answers }) => answers.model),
            ]}
          />
        </Section>
      )}
    </>
  );
}

export function OverviewScreen() {
  const query = useQuery(owner.describeStudy, {});
  return (
    <Page title={query.data?.name ?? 'Overview'} lead={query.data?.path}>
      <Loaded query={query}>{(study) => <Summary study={study} />}</Loaded>
    </Page>
  );
}
