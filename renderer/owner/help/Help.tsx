import { lazy, Suspense, useEffect } from 'react';
import { OPEN_HELP_EVENT } from '../../../shared/manual.ts';
import { Problem } from '../../ui/states.tsx';
import { openHelp, useHelp } from './help-store.ts';

const Unavailable = () => <Problem>Help could not be loaded. Reload the page to try again.</Problem>;

const HelpPanel = lazy(() =>
  import('./HelpPanel.tsx').then(
    (loaded) => ({ default: loaded.HelpPanel }),
    () => ({ default: Unavailable }),
  ),
);

/** The manual. Neither its code nor its pages are fetched until it is opened. */
export function Help({ hasStudy }: { hasStudy: boolean }) {
  const isOpen = useHelp((state) => state.isOpen);
  useEffect(() => {
    addEventListener(OPEN_HELP_EVENT, openHelp);
    return () => removeEventListener(OPEN_HELP_EVENT, openHelp);
  }, []);
  return <Suspense>{isOpen && <HelpPanel hasStudy={hasStudy} />}</Suspense>;
}
