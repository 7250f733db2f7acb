import type { Finding } from '../../../shared/finding.ts';
import { hrefTo } from '../../ui/route.tsx';
import { Explained } from '../../ui/Term.tsx';
import './results.css';

interface FindingsProps {
  findings: readonly (Finding & { others?: number })[];
  label?: string;
}

/** The findings of `describeFindings`, each under a link to its result. */
export function Findings({ findings, label = 'Findings' }: FindingsProps) {
  return (
    <ul className="findings plain-list" aria-label={label}>
      {findings.map(({ title, text, limits, simulated, screen, params, others = 0 }, at) => (
        <li key={at} className="stack tight">
          <div className="row">
            <a href={hrefTo(screen, params)}>
              <strong>{title}</strong>
            </a>
            {others > 0 && <span className="caption">the first of {others + 1} questions</span>}
            {simulated && <span className="tag warning">simulated, not a result</span>}
          </div>
          <p className="finding">
            <Explained>{text}</Explained>
          </p>
          {limits.length > 0 && <p className="caption">{limits.join(' ')}</p>}
        </li>
      ))}
    </ul>
  );
}
