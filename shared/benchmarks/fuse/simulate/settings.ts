import { z } from 'zod';
import { MOST_CONCURRENCY } from '../../../models/run.ts';
import { ModelAccess, ModelSettings } from '../../../models/server.ts';
import { BIASES, DETAILS, SimulationPrompts } from './prompts.ts';
import { Template } from './template.ts';

export const MOST_REPEATS = 1000;
export const MOST_DEBRIEFS = 10;

/** All that a batch of simulations was made with. It is stored, so it holds no key. */
export const SimulationSettings = z.object({
  name: z.string().trim().min(1, 'Give the batch a name.').max(200),
  server: ModelSettings,
  judge: ModelSettings.nullable().default(null),
  templates: z.array(Template).min(1, 'Choose at least one template.'),
  /** Simulations of each template with each motive. */
  repeats: z.int().min(1).max(MOST_REPEATS).default(1),
  /** Debriefs of each simulation at each bias and detail. */
  debriefs: z.int().min(1).max(MOST_DEBRIEFS).default(1),
  prompts: SimulationPrompts.prefault({}),
  concurrency: z.int().min(1).max(MOST_CONCURRENCY).default(4),
});
export type SimulationSettings = z.infer<typeof SimulationSettings>;

export const SimulationRequest = SimulationSettings.extend({
  server: ModelAccess,
  judge: ModelAccess.nullable().default(null),
});
export type SimulationRequest = z.infer<typeof SimulationRequest>;

type Size = Pick<SimulationSettings, 'templates' | 'repeats' | 'debriefs'> & { judge: unknown };

export function sizeOf({ templates, repeats, debriefs, judge }: Size) {
  const stories = 2 * repeats * templates.length;
  const told = stories * BIASES.length * DETAILS.length * debriefs;
  const turns = templates.flatMap(({ scenes }) => scenes).reduce((sum, scene) => sum + scene.turns, 0);
  return { stories, debriefs: told, requests: 2 * repeats * turns + told + (judge ? stories : 0) };
}
