import { Page } from '../ui/layout.tsx';

export function OverviewScreen() {
  return <Page title="Overview" />;
}
