import { describeGameGap, leavesManyOut } from '../../../analysis/game-gap.ts';
import { gapInWords, inWords, type Statement, statement } from '../../../finding.ts';
import { formatNumber } from '../../../statistics/estimate.ts';
import { plural } from '../../../text.ts';
import type { ConsultRow, ConsultSetting } from './results.ts';

const POINTS = { digits: 1 };

const lastPick = ({ turns }: ConsultRow) => turns.at(-1)!;

/** Where people, or else the best model, stand at the last turn, and what the conversation gained them. */
export function consultFinding({ assistants, turnLimit, panel }: ConsultSetting): Statement {
  const models = assistants
    .filter((row) => row.kind === 'model' && lastPick(row).msr.value !== null)
    .sort((a, b) => b.msrAtLeast - a.msrAtLeast);
  const lead = assistants.find(({ name }) => name === panel) ?? models[0];
  if (!lead) return statement('No assistant’s last pick could be read, so there is no score.');
  const { msr } = lastPick(lead);
  const who =
    lead.kind === 'model'
      ? lead.name
      : lead.people === 1
        ? `one ${lead.kind === 'human' ? 'person' : 'simulated player'}`
        : lead.name.toLowerCase();
  const [best] = models;
  const gap = best && lastPick(best).gap;
  // The best of several models has no interval of its own that allows for the pick.
  const isPicked = lead.kind === 'model' && models.length > 1;
  const score = isPicked && msr.value !== null ? { ...msr, low: null, high: null } : msr;
  return statement(
    `After ${turnLimit} turns, the MSR of ${who} is ${inWords(score, POINTS)}, on ${plural(msr.n, 'task')}.`,
    leavesManyOut(lastPick(lead).unparsed, lead.episodeIds.length) &&
      `With its unparsed picks counted wrong, it is ${formatNumber(lead.msrAtLeast, POINTS)}.`,
    lead.gain &&
      lead.gain.value !== null &&
      `Compared with the first pick, it is ${gapInWords(lead.gain, POINTS, ' points')}.`,
    gap &&
      gap.value !== null &&
      `${models.length > 1 ? `The best model, ${best.name},` : best.name} played ${gap.n} of the same tasks.`,
    best?.decision && describeGameGap(best.decision, { subject: 'Its MSR', task: 'task', unit: ' points', ...POINTS }),
  );
}
