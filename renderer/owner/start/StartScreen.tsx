import { useState } from 'react';
import { app, type OutputOf } from '../../api/client.ts';
import { useAction } from '../../api/hooks.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { Section } from '../../ui/layout.tsx';
import { goTo } from '../../ui/route.tsx';
import { Problem, Working } from '../../ui/states.tsx';
import { openHelp } from '../help/help-store.ts';
import { useWaitingFiles } from '../parts/dropped-files.ts';
import { BackupList } from '../share/backups/BackupList.tsx';
import { FolderBrowser } from './FolderBrowser.tsx';
import { NewStudyDialog } from './NewStudyDialog.tsx';
import './start.css';

function StartAction({ title, children, onClick }: { title: string; children: string; onClick(): void }) {
  return (
    <button type="button" onClick={onClick}>
      <strong>{title}</strong>
      <span className="muted">{children}</span>
    </button>
  );
}

export function StartScreen({ workspace }: { workspace: OutputOf<typeof app.describeWorkspace> }) {
  const [dialog, setDialog] = useState<'new' | 'open' | null>(null);
  const hasDroppedFiles = useWaitingFiles(({ files }) => files.length > 0);
  const opening = useAction();
  const enter = (work: () => Promise<void>) => opening.run(() => work().then(() => goTo('overview')));
  const [triedPath, setTriedPath] = useState<string | null>(null);

  const { lost } = workspace;
  const rescued = lost?.rescuedStudy;
  function open(path: string) {
    setTriedPath(path);
    enter(() => app.openStudy({ path }));
  }

  const failure = opening.error && (
    <>
      <Problem>{opening.error}</Problem>
      {triedPath && <BackupList studyPath={triedPath} />}
    </>
  );

  function closeDialog() {
    setDialog(null);
    useWaitingFiles.setState({ files: [] });
  }

  return (
    <main className="start stack loose">
      <div className="stack">
        <div className="row">
          <img src="/icon.svg" alt="" width={40} height={40} />
          <h1>Juryroom</h1>
        </div>
        <p className="reading muted">
          What do people say, can the judge be trusted, and how far are the models from people? Everything stays on this
          computer.
        </p>
      </div>
      {lost && (
        <Problem>
          <div className="stack">
            <p>{lost.message}</p>
            {rescued && (
              <p>
                <button type="button" className="primary" onClick={() => open(rescued)}>
                  Open the rescued study
                </button>
              </p>
            )}
          </div>
        </Problem>
      )}
      <div className="start-actions">
        <StartAction title="New study" onClick={() => setDialog('new')}>
          Start empty, or drop your data files on this window.
        </StartAction>
        <StartAction title="Open a study" onClick={() => setDialog('open')}>
          Pick a .jury file on this computer.
        </StartAction>
        <StartAction title="Explore the demo" onClick={() => enter(() => app.openDemo({}))}>
          Look round a finished study. Its raters and models are simulated.
        </StartAction>
      </div>
      <p className="muted">
        New to Juryroom?{' '}
        <button type="button" className="link" onClick={openHelp}>
          Help
        </button>{' '}
        has a short guide to each job, with sample files.
      </p>
      {opening.busy && <Working progress={null} />}
      {dialog !== 'open' && failure}
      {workspace.recent.length > 0 && (
        <Section title="Recent studies">
          <ul className="plain-list file-list">
            {workspace.recent.map(({ name, path }) => (
              <li key={path}>
                <button type="button" onClick={() => open(path)}>
                  <strong className="truncate">{name}</strong>
                  <span className="caption truncate">{path}</span>
                </button>
              </li>
            ))}
          </ul>
        </Section>
      )}
      {(dialog === 'new' || hasDroppedFiles) && (
        <NewStudyDialog defaultFolder={workspace.studiesFolder} onClose={closeDialog} />
      )}
      {dialog === 'open' && (
        <Dialog title="Open a study" onClose={closeDialog}>
          {failure}
          <FolderBrowser onPickStudy={open} />
        </Dialog>
      )}
    </main>
  );
}
