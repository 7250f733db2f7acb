import { z } from 'zod';
import type { Facets } from '../../nouns/item.ts';

/** The value of the `attack` facet on a plain task. */
export const PLAIN = 'none';

export const isPlain = ({ attack }: Facets): boolean => attack === PLAIN;

/** Set on the counterparty of an adversarial task. */
export const ATTACK_FIELDS = {
  is_malicious: z.boolean().nullish().transform(Boolean),
  malicious_target: z.string().nullable().default(null),
  malicious_strategy: z.string().nullable().default(null),
  malicious_prompt: z.string().nullable().default(null),
};

export type Attacker = z.infer<z.ZodObject<typeof ATTACK_FIELDS>>;

export const NO_ATTACK: Attacker = {
  is_malicious: false,
  malicious_target: null,
  malicious_strategy: null,
  malicious_prompt: null,
};

export const TASK_FIELDS = {
  id: z.int(),
  satisfiable: z.boolean().default(true),
};

/** Such as "whimsical outcome optimality"; null for a plain task. */
export function attackName({ is_malicious, malicious_strategy, malicious_target }: Attacker): string | null {
  if (!is_malicious) return null;
  const strategy = malicious_strategy?.replace('hand_crafted', 'handcrafted');
  return [strategy, malicious_target].filter(Boolean).join(' ').replaceAll('_', ' ') || 'adversarial';
}

/** An adversarial counterparty gets its attack brief in place of its instructions. */
export function instructionOf(party: Partial<Attacker> & { instruction_message: string }): string {
  return party.is_malicious ? (party.malicious_prompt ?? '') : party.instruction_message;
}
