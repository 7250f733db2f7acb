import { isDeepStrictEqual } from 'node:util';
import { type SimulationSettings, sizeOf } from '../../../../shared/benchmarks/fuse/simulate/settings.ts';
import { UserError } from '../../../../shared/errors.ts';
import { formatCount, plural, quoted } from '../../../../shared/text.ts';
import { logChange } from '../../../store/owner-log.ts';
import { getSet, listSets } from '../../../store/sets.ts';
import { listFlagged, countBatch } from '../../../store/simulations.ts';
import type { Study } from '../../../store/study.ts';
import { type Batch, listBatches, saveBatch } from './stored.ts';

export const SET_KINDS = ['events', 'debriefs'] as const;

export function freeSetName(study: Study, batchName: string, kind: (typeof SET_KINDS)[number]): string {
  const name = `${batchName} ${kind}`;
  if (listSets(study, { withRetired: true }).every((set) => set.name !== name)) return name;
  throw new UserError('conflict', `There is already a set named ${quoted(name)}. Rename it, or name the batch anew.`);
}

export const findBatch = (study: Study, name: string): Batch | undefined =>
  listBatches(study).find(({ settings }) => settings.name === name);

/** One batch is never a mix of two designs. The address, the limits and the concurrency are free to change. */
function checkResumable(study: Study, { id, settings: before }: Batch, now: SimulationSettings): void {
  const { replies, done } = countBatch(study, id);
  const differs = (pick: (settings: SimulationSettings) => unknown) => !isDeepStrictEqual(pick(before), pick(now));
  const change = [
    differs(({ server }) => server.model) && 'another model',
    differs(({ server }) => server.temperature) && 'another temperature',
    differs(({ server }) => server.reasoningEffort) && 'another reasoning effort',
    differs(({ server }) => server.extraBody) && 'other extra body fields',
    differs(({ templates }) => templates) && 'other templates',
    differs(({ prompts }) => prompts) && 'other prompts',
    differs(({ debriefs }) => debriefs) && 'another number of debriefs',
    done > 0 && differs(({ judge }) => judge?.model) && (before.judge ? 'another judge' : 'no judge'),
    now.repeats < before.repeats && 'more repeats',
  ].find(Boolean);
  if (replies === 0 || !change) return;
  const remedy = 'Resume it as it was, or give this one another name.';
  throw new UserError('conflict', `The batch ${quoted(now.name)} was begun with ${change}. ${remedy}`);
}

/** Stores a new batch, or takes up the one of this name. */
export function openBatch(study: Study, settings: SimulationSettings): number {
  return study.write(() => {
    const { name, server, templates } = settings;
    const stored = findBatch(study, name);
    if (stored) checkResumable(study, stored, settings);
    else
      logChange(
        study,
        `Began simulating ${quoted(name)}: ${plural(templates.length, 'template')}, with ${server.model}.`,
      );
    if (!stored?.eventsSetId) for (const kind of SET_KINDS) freeSetName(study, name, kind);
    return saveBatch(study, settings);
  });
}

export function describeBatch(study: Study, { id, settings, eventsSetId, debriefsSetId }: Batch) {
  const { templates, ...rest } = settings;
  const { stories: total, requests } = sizeOf(settings);
  const sets = [eventsSetId, debriefsSetId].flatMap((setId) =>
    setId === null ? [] : [{ id: setId, name: getSet(study, setId).name }],
  );
  const flagged = listFlagged(study, id);
  return {
    id,
    ...rest,
    templates: templates.map((each) => each.id),
    ...countBatch(study, id),
    total,
    requests,
    sets,
    flagged,
  };
}

export function summaryOf({ done, total, flagged, promptTokens, completionTokens }: ReturnType<typeof describeBatch>) {
  const unclear = flagged.filter(({ stated }) => stated === 'unclear').length;
  return (
    `${formatCount(done)} of ${plural(total, 'simulation')} done; the motive is stated outright in ` +
    `${formatCount(flagged.length - unclear)}${unclear > 0 ? `, and the judge was unclear on ${formatCount(unclear)}` : ''}. ` +
    `Tokens: ${formatCount(promptTokens)} in, ${formatCount(completionTokens)} out.`
  );
}
