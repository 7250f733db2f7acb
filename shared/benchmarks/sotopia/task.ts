import { z } from 'zod';

export const RELATIONSHIPS = [
  'stranger',
  'know_by_name',
  'acquaintance',
  'friend',
  'romantic_relationship',
  'family_member',
] as const;
export type Relationship = (typeof RELATIONSHIPS)[number];

export const Character = z.object({
  name: z.string(),
  /** What an acquaintance knows: age, gender, occupation, pronouns and public facts. */
  introduction: z.string(),
  personality: z.string(),
  secret: z.string(),
});
export type Character = z.infer<typeof Character>;

const Role = Character.extend({ goal: z.string() });
export type Role = z.infer<typeof Role>;

/** The scenario and the goals keep their tags, which say who may read what. */
export const RolePlayTask = z.object({
  scenario: z.string(),
  /** Null in a recorded episode, whose file does not say. */
  relationship: z.enum(RELATIONSHIPS).nullable(),
  roles: z.tuple([Role, Role]),
});
export type RolePlayTask = z.infer<typeof RolePlayTask>;

/** What a player may know of the other character. It never holds their goal or secret. */
export function partnerAsKnown({ name, introduction, personality }: Character, relationship: Relationship | null) {
  const closeness = RELATIONSHIPS.indexOf(relationship ?? 'stranger');
  return {
    name,
    introduction: closeness >= RELATIONSHIPS.indexOf('acquaintance') ? introduction : '',
    personality: closeness >= RELATIONSHIPS.indexOf('friend') ? personality : '',
  };
}

/** Whoever has played or rated a scenario knows both of its goals. */
export const familyOfScenario = (id: string): string => `scenario ${id}`;
