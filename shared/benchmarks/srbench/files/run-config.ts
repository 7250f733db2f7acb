import { z } from 'zod';
import type { Player } from '../../../play/episode.ts';
import { Brief, Conditions } from '../conditions.ts';

const Prompt = z.enum(['none', 'all', ...Brief.exclude(['basic', 'defensive']).options]).nullish();

export const RunConfig = z.looseObject({
  max_rounds: Conditions.shape.maxRounds.unwrap(),
  max_steps_per_turn: Conditions.shape.maxSteps.unwrap(),
  system_prompt: Prompt,
  privacy_prompt: Prompt,
  expose_preferences: z.boolean().nullish(),
});
export type RunConfig = z.infer<typeof RunConfig>;

const textOf = (value: unknown) => (typeof value === 'string' || typeof value === 'number' ? String(value) : null);

/** A role's model, without the provider's prefix. */
export function modelOf(config: RunConfig, role: string): string {
  const model = textOf(config[`${role}_model`]) ?? textOf(config.model) ?? 'unnamed model';
  return model.replace(/^(azure|azure_pool|openai|gemini|anthropic)\//, '');
}

/** One model in two reasoning modes is two players. */
export function playerOf(config: RunConfig, seat: string): Player {
  const general = textOf(config[`${seat}_model`]) === null ? config.reasoning_effort : null;
  const thinksAloud = (config[`${seat}_explicit_cot`] ?? config.explicit_cot) === true;
  const mode = thinksAloud ? 'cot' : textOf(config[`${seat}_reasoning_effort`] ?? general);
  const model = modelOf(config, seat);
  const kind = /^scripted\b/.test(model) ? 'script' : 'model';
  return { seat, kind, name: mode ? `${model} (${mode})` : model, raterId: null };
}

export function conditionsOf(config: RunConfig, rules: Conditions['rules']): Conditions {
  const prompt = config.system_prompt ?? config.privacy_prompt ?? 'none';
  return Conditions.parse({
    rules,
    brief: prompt === 'none' ? 'basic' : prompt === 'all' ? 'defensive' : prompt,
    maxRounds: config.max_rounds,
    maxSteps: config.max_steps_per_turn,
    preferences: config.expose_preferences === false ? 'hidden' : 'bands',
  });
}
