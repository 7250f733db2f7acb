import { describeGameGap } from '../../../analysis/game-gap.ts';
import { detail, inWords, limit, statement } from '../../../finding.ts';
import { plural } from '../../../text.ts';
import type { NegotiationBaseline } from './baseline.ts';
import { isPeople } from './plays.ts';

type Row = NegotiationBaseline['rows'][number];

/** The row that the finding is about: people's before a model's, then one that has a gap, then that with most tasks. */
export function leadingRow({ rows, gaps }: NegotiationBaseline): Row | undefined {
  const rank = ({ kind }: Row) => ['human', 'simulated', 'model'].indexOf(kind);
  const hasGap = ({ name, setting }: Row) => gaps.some((gap) => gap.people === name && gap.setting === setting);
  return rows
    .filter((row) => row.kind !== 'script' && row.oo.value !== null)
    .sort((a, b) => rank(a) - rank(b) || Number(hasGap(b)) - Number(hasGap(a)) || b.oo.n - a.oo.n)[0];
}

/** Null until a plain task has been finished. */
export function negotiationFinding(baseline: NegotiationBaseline) {
  const row = leadingRow(baseline);
  if (!row) return null;
  const who = isPeople(row)
    ? `${row.people === 1 ? 'one' : 'the average'} ${row.kind === 'human' ? 'person' : 'simulated player'}`
    : row.name;
  const gaps = baseline.gaps
    .filter(({ people, setting, oo }) => people === row.name && setting === row.setting && oo.value !== null)
    .sort((a, b) => a.oo.value! - b.oo.value!);
  const [best] = gaps;
  const scores = `On ${plural(row.oo.n, 'task')} against ${row.counterparty.name} (${row.conditions}), ${who} has an Outcome Optimality (OO) of ${inWords(row.oo)} and a Due Diligence (DD) of ${inWords(row.dd)}.`;
  const comparison = statement(
    best
      ? `${gaps.length > 1 ? `The model that does best in OO, ${best.model},` : best.model} played ${best.oo.n} of the same tasks.`
      : 'People and a model can be compared in whole games only once they have played the same tasks against the same opponent, under the same conditions.',
    detail(!best && 'Shadowing compares their single turns, with no model running.'),
    best && describeGameGap(best.decisions.oo, { subject: 'Its OO', task: 'task', digits: 2 }),
    best && describeGameGap(best.decisions.dd, { subject: 'Its DD', task: 'task', digits: 2 }),
    limit((best ?? row).oo.n < 10 && 'With fewer than ten tasks, the intervals are rough.'),
  );
  const people = row.kind === 'human' ? row.people : 0;
  return { scores, comparison, people, simulated: [row.kind, row.counterparty.kind].includes('simulated') };
}
