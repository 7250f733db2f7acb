import { Page } from '../ui/layout.tsx';

export function AgreementScreen() {
  return <Page title="Agreement" />;
}
