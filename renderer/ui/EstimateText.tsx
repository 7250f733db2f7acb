import {
  type Estimate,
  explainReason,
  formatInterval,
  formatNumber,
  type NumberFormat,
} from '../../shared/statistics/estimate.ts';

/** A figure with its interval, or the reason that there is no figure. */
export function EstimateText({ estimate, ...format }: { estimate: Estimate } & NumberFormat) {
  if (estimate.value === null) return <span className="caption">undefined: {explainReason(estimate.reason)}</span>;
  return (
    <span className="number">
      {formatNumber(estimate.value, format)} <span className="caption">{formatInterval(estimate, format)}</span>
    </span>
  );
}
