import { useEffect } from 'react';
import { app } from '../../api/client.ts';
import { refreshQueries, useQuery } from '../../api/hooks.ts';
import { showStudy } from '../../api/shown-study.ts';
import { Help } from '../../owner/help/Help.tsx';
import { StartScreen } from '../../owner/start/StartScreen.tsx';
import { Problem } from '../../ui/states.tsx';
import './app.css';
import { DropTarget } from './DropTarget.tsx';
import { StudyFrame } from './StudyFrame.tsx';

async function describeWorkspace() {
  const workspace = await app.describeWorkspace({});
  showStudy(workspace.study?.path ?? '');
  return workspace;
}

const LOSS_CHECK_MS = 3000;

/** An owner who is only watching a room must learn that it has stopped saving. */
function useLossCheck(hasStudy: boolean): void {
  useEffect(() => {
    const check = () =>
      app.describeWorkspace({}).then(
        ({ lost }) => lost && refreshQueries(),
        () => 'Asked again shortly.',
      );
    const timer = hasStudy ? setInterval(check, LOSS_CHECK_MS) : undefined;
    return () => clearInterval(timer);
  }, [hasStudy]);
}

export function App() {
  const { data: workspace, error } = useQuery(describeWorkspace, {});
  useLossCheck(Boolean(workspace?.study));
  if (!workspace) return <Problem>{error}</Problem>;
  const { study } = workspace;
  return (
    <DropTarget hasStudy={study !== null}>
      {study ? <StudyFrame key={study.path} study={study} /> : <StartScreen workspace={workspace} />}
      <Help hasStudy={study !== null} />
    </DropTarget>
  );
}
