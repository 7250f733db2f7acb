import { formatCount } from '../../shared/text.ts';

export function ProgressCell({ done, total }: { done: number; total: number }) {
  return (
    <span className="number">
      {formatCount(done)} of {formatCount(total)}{' '}
      <progress aria-hidden style={{ width: '5rem' }} value={done} max={total} />
    </span>
  );
}
