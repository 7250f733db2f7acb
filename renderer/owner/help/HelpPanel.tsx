import { useEffect, useState } from 'react';
import type { ManualAddress } from '../../../shared/manual.ts';
import type { StudyJob } from '../../../shared/nouns/study-job.ts';
import { type CallOptions, owner } from '../../api/client.ts';
import { useQuery } from '../../api/hooks.ts';
import { readManual } from '../../api/manual.ts';
import { Problem } from '../../ui/states.tsx';
import { closeHelp, goBack, useHelp, visit } from './help-store.ts';
import './help.css';
import { ManualPage } from './ManualPage.tsx';

const CONTENTS: ManualAddress = { path: 'README.md', anchor: 'manual' };

const GUIDES: Record<StudyJob, string> = {
  baseline: 'docs/guide/baseline.md',
  agreement: 'docs/guide/agreement.md',
  audit: 'docs/guide/judge-audit.md',
  play: 'docs/guide/playing.md',
};

async function chooseFirstPage({ hasStudy }: { hasStudy: boolean }, options?: CallOptions): Promise<ManualAddress> {
  return hasStudy ? { path: GUIDES[(await owner.describeStanding({}, options)).job], anchor: '' } : CONTENTS;
}

/** Once chosen, the page stays, so that a reader can leave their study to follow it in a new one. */
function FirstPage({ hasStudy }: { hasStudy: boolean }) {
  const { data: address, error } = useQuery(chooseFirstPage, { hasStudy });
  useEffect(() => address && visit(address), [address]);
  return <Problem>{error}</Problem>;
}

function Page({ path, anchor }: ManualAddress) {
  const { data: text, error } = useQuery(readManual, path);
  return text === undefined ? <Problem>{error}</Problem> : <ManualPage path={path} anchor={anchor} text={text} />;
}

/** It stands beside the screen and not over it, so that a guide can be followed while it is read. */
export function HelpPanel({ hasStudy }: { hasStudy: boolean }) {
  const visited = useHelp((state) => state.visited);
  const shown = visited.at(-1);
  const [isWide, setWide] = useState(false);
  return (
    <aside
      className={isWide ? 'help wide' : 'help'}
      aria-label="Help"
      onKeyDown={({ key }) => key === 'Escape' && closeHelp()}
    >
      <div className="row">
        <button type="button" className="quiet" data-repeatable disabled={visited.length < 2} onClick={goBack}>
          Back
        </button>
        <button type="button" className="quiet" onClick={() => visit(CONTENTS)}>
          Contents
        </button>
        <button type="button" className="quiet help-width" onClick={() => setWide(!isWide)}>
          {isWide ? 'Narrower' : 'Wider'}
        </button>
        <button type="button" className="quiet" onClick={closeHelp}>
          Close Help
        </button>
      </div>
      {shown ? <Page key={visited.length} {...shown} /> : <FirstPage hasStudy={hasStudy} />}
    </aside>
  );
}
