import { useState } from 'react';
import { JOB_WORDS, type StudyJob } from '../../../shared/nouns/study-job.ts';
import { owner } from '../../api/client.ts';
import { useQuery } from '../../api/hooks.ts';
import { FormDialog } from '../../ui/FormDialog.tsx';
import { Page, Section } from '../../ui/layout.tsx';
import { setParams, useParam } from '../../ui/route.tsx';
import { Loaded } from '../../ui/states.tsx';
import { JobChoice } from '../parts/JobChoice.tsx';
import { Concerns } from './Concerns.tsx';
import { FindingsSoFar } from './FindingsSoFar.tsx';
import './home.css';
import { SetCounts } from './SetCounts.tsx';
import { stepsOf, type StudyStanding } from './steps.ts';

function JobDialog({ current }: { current: StudyJob }) {
  const [job, setJob] = useState(current);
  return (
    <FormDialog
      title="Change the job"
      submitLabel="Use this job"
      onSubmit={() => owner.chooseJob({ job })}
      onClose={() => setParams({ change: null })}
    >
      <JobChoice value={job} onChange={setJob} />
      <p className="muted">Only the steps and some defaults change. The study keeps everything that is in it.</p>
    </FormDialog>
  );
}

function Steps({ standing }: { standing: StudyStanding }) {
  const { steps, next } = stepsOf(standing);
  return (
    <Section title="Steps">
      <ol className="plain-list steps">
        {steps.map((step) => (
          <li key={step.title} data-done={step.done} aria-current={step === next ? 'step' : undefined}>
            <div className="stack tight">
              <a className={step === next ? 'button primary' : undefined} href={step.href}>
                {step.title}
              </a>
              {(step.done || step === next) && step.status && <p className="muted">{step.status}</p>}
            </div>
          </li>
        ))}
      </ol>
      {next.planHref && (
        <p className="muted">
          If you want to preregister the study, <a href={next.planHref}>lock a plan</a> before the answers come in.
        </p>
      )}
    </Section>
  );
}

export function HomeScreen() {
  const query = useQuery(owner.describeStanding, {});
  const isChanging = useParam('change') === 'job';
  const words = query.data && JOB_WORDS[query.data.job];
  return (
    <Page
      title={words?.title ?? 'Home'}
      lead={words?.aim}
      actions={
        words && (
          <button type="button" onClick={() => setParams({ change: 'job' })}>
            Change the job
          </button>
        )
      }
    >
      <Loaded query={query}>
        {(standing) => (
          <>
            <div className="columns">
              <Steps standing={standing} />
              {/* These read every answer, so they are asked for only once the steps are on screen. */}
              <div className="stack loose">
                <Concerns />
                <FindingsSoFar />
              </div>
            </div>
            <SetCounts />
            {isChanging && <JobDialog current={standing.job} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}
