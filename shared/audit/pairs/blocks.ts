import type { ReportBlock } from '../../report.ts';
import { biasBlocks } from './bias-blocks.ts';
import type { PairReading } from './reading.ts';
import { winBlocks } from './win-blocks.ts';

export const hasBothOrders = ({ judges }: Pick<PairReading, 'judges'>): boolean => judges.some(({ swap }) => swap);

/** An audit's blocks with what pairs add to them. The folds of both come last. */
export function withPairBlocks<Link>(blocks: ReportBlock<Link>[], reading: PairReading): ReportBlock<Link>[] {
  if (!reading.isPairwise) return blocks;
  const all = [...blocks, ...biasBlocks(reading), ...winBlocks(reading.wins, hasBothOrders(reading))];
  return all.sort((a, b) => Number(a.kind === 'fold') - Number(b.kind === 'fold'));
}
