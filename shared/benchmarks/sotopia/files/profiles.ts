import { z } from 'zod';
import { type Character, RELATIONSHIPS } from '../task.ts';
import { type Fields, OptionalText, readFields, RequiredText, structured } from './fields.ts';

const RelationshipCode = OptionalText.transform((text) =>
  RELATIONSHIPS.find((name, code) => text === name || text === String(code)),
).pipe(z.enum(RELATIONSHIPS, 'it must be a number from 0 to 5'));

const TwoTexts = structured(z.tuple([RequiredText, RequiredText], 'it must list two, one for each character'));

const CharacterFields = z.object({
  id: RequiredText,
  first_name: RequiredText,
  last_name: OptionalText,
  age: OptionalText,
  gender: OptionalText,
  gender_pronoun: OptionalText,
  occupation: OptionalText,
  public_info: OptionalText,
  personality_and_values: OptionalText,
  secret: OptionalText,
});

export function readCharacter(record: Fields): Character & { id: string } {
  const fields = readFields(CharacterFields, { ...record, id: record.agent_id ?? record.pk });
  const basics = [fields.age, fields.gender, fields.gender_pronoun, fields.occupation].filter(Boolean).join(' · ');
  return {
    id: fields.id,
    name: `${fields.first_name} ${fields.last_name}`.trim(),
    introduction: `${basics}\n${fields.public_info}`.trim(),
    personality: fields.personality_and_values,
    secret: fields.secret,
  };
}

export const Scenario = z.object({
  id: RequiredText,
  codename: OptionalText,
  source: OptionalText,
  scenario: RequiredText,
  agent_goals: TwoTexts,
  relationship: RelationshipCode,
});

export const readScenario = (record: Fields) =>
  readFields(Scenario, { relationship: 0, ...record, id: record.env_id ?? record.pk });

const Bond = z.object({
  id: RequiredText,
  agent_ids: TwoTexts,
  relationship: RelationshipCode,
  background_story: OptionalText,
});

export const readRelationship = (record: Fields) =>
  readFields(Bond, {
    ...record,
    id: record.relationship_id ?? record.pk,
    agent_ids: [record.agent_1_id ?? record.agent1_id, record.agent_2_id ?? record.agent2_id],
  });

/** A task as its file has it: a scenario and two characters, by their ids. */
export const Casting = z.object({ id: RequiredText, env_id: RequiredText, agent_ids: TwoTexts });

export function readCasting(record: Fields) {
  const { env_id, agent_ids } = readFields(Casting.omit({ id: true }), record);
  const id = readFields(OptionalText, record.combo_id ?? record.pk) || [env_id, ...agent_ids].join('/');
  return { id, env_id, agent_ids };
}
