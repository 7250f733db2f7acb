import { Page } from '../ui/layout.tsx';

export function BaselineScreen() {
  return <Page title="Baseline" />;
}
