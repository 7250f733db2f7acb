import { app, showStudy } from '../api/client.ts';
import { useQuery } from '../api/hooks.ts';
import { StartScreen } from '../start/StartScreen.tsx';
import { Problem } from '../ui/states.tsx';
import './app.css';
import { DropTarget } from './DropTarget.tsx';
import { StudyFrame } from './StudyFrame.tsx';

async function describeWorkspace() {
  const workspace = await app.describeWorkspace({});
  showStudy(workspace.study?.path ?? '');
  return workspace;
}

export function App() {
  const { data: workspace, error } = useQuery(describeWorkspace, {});
  if (!workspace) return <Problem>{error}</Problem>;
  const { study } = workspace;
  return (
    <DropTarget hasStudy={study !== null}>
      {study ? <StudyFrame key={study.path} study={study} /> : <StartScreen workspace={workspace} />}
    </DropTarget>
  );
}
