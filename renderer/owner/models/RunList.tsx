import { useState } from 'react';
import { formatCount } from '../../../shared/text.ts';
import { owner } from '../../api/client.ts';
import { useQuery } from '../../api/hooks.ts';
import { ActionButton } from '../../ui/ActionButton.tsx';
import { Section } from '../../ui/layout.tsx';
import { ProgressCell } from '../../ui/ProgressCell.tsx';
import { Problem } from '../../ui/states.tsx';
import { Table } from '../../ui/Table.tsx';
import { BackgroundJobs } from './BackgroundJobs.tsx';
import { type ListedRun, ResumeDialog, SettingsDialog } from './RunDialog.tsx';

function doneCell({ done, total, replies, isDiscardable }: ListedRun) {
  if (isDiscardable && replies > 0) return <span className="warning">No legal move</span>;
  return <ProgressCell done={done} total={total} />;
}

export function RunList() {
  const { data: runs, error } = useQuery(owner.listModelRuns, {});
  const jobs = useQuery(owner.listBackgroundJobs, {}).data ?? [];
  const [shown, setShown] = useState<{ Dialog: typeof ResumeDialog; run: ListedRun } | null>(null);

  function actionsOf(run: ListedRun) {
    const isRunning = jobs.some(({ id, state }) => id === `run/${run.id}` && state === 'running');
    return (
      <div className="row">
        <button type="button" className="link" onClick={() => setShown({ Dialog: SettingsDialog, run })}>
          Settings
        </button>
        {!isRunning && (run.done < run.total || run.task.kind === 'play') && (
          <button type="button" className="link" onClick={() => setShown({ Dialog: ResumeDialog, run })}>
            Resume
          </button>
        )}
        {!isRunning && run.isDiscardable && (
          <ActionButton className="link" run={() => owner.discardModelRun({ runId: run.id })}>
            Discard
          </ActionButton>
        )}
      </div>
    );
  }

  if (runs?.length === 0) return null;
  return (
    <Section
      title="Runs"
      lead="A run goes on while you use other screens. If Juryroom was closed meanwhile, press Resume."
    >
      <BackgroundJobs prefix="run/" />
      <Problem>{error}</Problem>
      {runs && (
        <Table
          label="Runs"
          rows={runs.toReversed()}
          columns={[
            { title: 'Name', cell: ({ name }) => name },
            { title: 'Work', cell: ({ about }) => about },
            { title: 'Done', numeric: true, cell: doneCell },
            {
              title: 'Unparsed',
              numeric: true,
              cell: ({ unit, unparsed }) =>
                unit === 'game' ? unparsed > 0 && `${formatCount(unparsed)} abandoned` : formatCount(unparsed),
            },
            { title: 'Tokens in', numeric: true, cell: ({ promptTokens }) => formatCount(promptTokens) },
            { title: 'Tokens out', numeric: true, cell: ({ completionTokens }) => formatCount(completionTokens) },
            { title: '', cell: actionsOf },
          ]}
        />
      )}
      {shown && <shown.Dialog run={shown.run} onClose={() => setShown(null)} />}
    </Section>
  );
}
