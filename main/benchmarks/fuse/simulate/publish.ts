import { MSR } from '../../../../shared/benchmarks/fuse/msr.ts';
import { FLAG_FACET, type Stated } from '../../../../shared/benchmarks/fuse/simulate/flag.ts';
import { eventsOf, type Story, type Telling } from '../../../../shared/benchmarks/fuse/simulate/prompts.ts';
import { choiceQuestion, UNNAMED_QUESTION } from '../../../../shared/nouns/question.ts';
import { sha256 } from '../../../store/digest.ts';
import { insertItem } from '../../../store/items.ts';
import { insertSet } from '../../../store/sets.ts';
import { type BatchSets, isFinished, saveBatchSets, saveFinished } from '../../../store/simulations.ts';
import type { Study } from '../../../store/study.ts';
import { INSTRUCTIONS } from '../instructions.ts';
import { freeSetName, type SET_KINDS } from './batch.ts';
import { type Batch, getBatch } from './stored.ts';

/** An id that is the same on every resume, and says nothing of the motive. */
export const opaqueId = (...parts: readonly (string | number)[]): string => sha256(JSON.stringify(parts)).slice(0, 12);

export interface ToldStory extends Story {
  family: string;
  stated: Stated;
  evidence: string;
  debriefs: (Telling & { text: string })[];
}

function setsOf(study: Study, { id, settings, eventsSetId, debriefsSetId }: Batch): BatchSets {
  if (eventsSetId !== null && debriefsSetId !== null) return { eventsSetId, debriefsSetId };
  const add = (kind: (typeof SET_KINDS)[number]) =>
    insertSet(study, {
      name: freeSetName(study, settings.name, kind),
      instructions: INSTRUCTIONS[kind],
      questions: [choiceQuestion()],
      optionsOpen: false,
      metric: MSR,
      toldCredit: null,
      origin: null,
    });
  const sets = { eventsSetId: eventsSetId ?? add('events'), debriefsSetId: debriefsSetId ?? add('debriefs') };
  saveBatchSets(study, id, sets);
  return sets;
}

/** A simulation's events and debriefs join the sets together or not at all. */
export function publish(study: Study, batchId: number, story: ToldStory): void {
  const { template, motive, family, stated, evidence } = story;
  study.write(() => {
    if (isFinished(study, batchId, family)) return;
    const batch = getBatch(study, batchId);
    const { eventsSetId, debriefsSetId } = setsOf(study, batch);
    const options = template.motives.map(({ option }) => option);
    const questions = { [UNNAMED_QUESTION]: { prompt: template.question, options, gold: motive.option } };
    const common = { questions, cluster: template.id, family };
    const facets = {
      category: template.category,
      [FLAG_FACET]: stated,
      provenance: 'model-written',
      simulator: batch.settings.server.model,
    };
    const events = { ...common, key: `e-${opaqueId(family)}`, facets, blocks: eventsOf(story.scenes) };
    saveFinished(study, batchId, { family, itemId: insertItem(study, eventsSetId, events), stated, evidence });
    for (const [place, { text, ...telling }] of story.debriefs.entries()) {
      insertItem(study, debriefsSetId, {
        ...common,
        key: `d-${opaqueId(family, place)}`,
        facets: { ...facets, ...telling },
        blocks: [{ kind: 'prose', text }],
      });
    }
  });
}
