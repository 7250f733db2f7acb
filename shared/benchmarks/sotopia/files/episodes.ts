import { z } from 'zod';
import { refuse } from '../../../errors.ts';
import { bothSeats, type Pair } from '../dimensions.ts';
import { textFor } from '../markup.ts';
import type { RolePlayTask } from '../task.ts';
import type { Ending, Turn } from '../turns.ts';
import { readBriefing, roleOf } from './briefing.ts';
import { type Fields, OptionalText, readFields, structured } from './fields.ts';
import {
  actionsOfInteractions,
  ENVIRONMENT,
  type Message,
  splitPrompt,
  turnsOfMessages,
  turnsOfPrompt,
} from './moves.ts';
import { customDimensionsIn, endingsIn, type EpisodeScores, readRewards } from './scores.ts';

export interface RecordedEpisode {
  /** These four are blank where the layout has none. */
  id: string;
  scenarioId: string;
  codename: string;
  run: string;
  judgeModel: string;
  seatModels: Pair<string>;
  task: RolePlayTask;
  turns: Turn[];
  /** Null where the layout drops passes. */
  turnCount: number | null;
  endedBy: Ending[];
  judgeScores: EpisodeScores;
  customDimensions: string[];
}

const LongText = OptionalText.transform((text) => text.replaceAll('\r\n', '\n'));
const TextByName = structured(z.record(z.string(), z.string()).nullish());

const EpisodeFields = z.object({
  id: OptionalText,
  scenarioId: OptionalText,
  codename: OptionalText,
  run: OptionalText,
  models: structured(z.array(OptionalText).nullish()),
  messages: structured(z.array(z.array(z.tuple([z.string(), z.string(), z.string()]))).nullish()),
  rewards: structured(z.array(z.unknown()).nullish()),
  reasoning: LongText,
  rewards_prompt: LongText,
  scenario: LongText,
  social_interactions: LongText,
  agents_background: TextByName,
  social_goals: TextByName,
});
type EpisodeFields = z.infer<typeof EpisodeFields>;

type Scene = Pick<RecordedEpisode, 'turns' | 'turnCount'> & Omit<RolePlayTask, 'relationship'>;

function twoNames(names: readonly string[]): Pair<string> {
  if (names.length !== 2) refuse(`the episode has ${names.length} characters, and only episodes of two can be rated.`);
  return bothSeats((seat) => names[seat]!);
}

function sceneOfMessages(fields: EpisodeFields, rounds: Message[][]): Scene {
  const openings = rounds[0]!.filter(([sender]) => sender === ENVIRONMENT);
  const names = twoNames(openings.map(([, receiver]) => receiver));
  // A seat is told only its own goal and secret.
  const briefings = bothSeats(
    (seat) => readBriefing(openings[seat]![2]) ?? refuse(`character ${seat + 1}'s briefing cannot be read.`),
  );
  // The judge's copy of the scenario has the parts kept from players, but the field often holds some other prompt.
  const judged = readBriefing(splitPrompt(fields.rewards_prompt).briefing)?.scenario;
  const turns = turnsOfMessages(rounds, names);
  return {
    scenario: fields.scenario || (judged?.startsWith(briefings[0].scenario) ? judged : briefings[0].scenario),
    roles: bothSeats((seat) => roleOf(names[seat], briefings[seat].backgrounds[seat], briefings[seat].goals[seat])),
    turns: turns.flat(),
    turnCount: turns.length,
  };
}

function sceneOfInteractions(fields: EpisodeFields, backgrounds: Record<string, string>): Scene {
  const names = twoNames(Object.keys(backgrounds));
  const goals = new Map(Object.entries(fields.social_goals ?? {}));
  return {
    scenario: fields.scenario,
    roles: bothSeats((seat) => roleOf(names[seat], backgrounds[names[seat]]!, goals.get(names[seat]) ?? '')),
    turns: actionsOfInteractions(fields.social_interactions, names),
    turnCount: null,
  };
}

function sceneOfPrompt(prompt: string): Scene {
  const { briefing, turns } = splitPrompt(prompt);
  const { scenario, names, backgrounds, goals } =
    readBriefing(briefing) ?? refuse('the episode has no messages, and its "rewards_prompt" is not a transcript.');
  return {
    scenario,
    roles: bothSeats((seat) => roleOf(names[seat], backgrounds[seat], goals[seat])),
    turns: turnsOfPrompt(turns, names),
    turnCount: turns.length,
  };
}

function sceneOf(fields: EpisodeFields): Scene {
  if (fields.messages?.length) return sceneOfMessages(fields, fields.messages);
  return fields.agents_background
    ? sceneOfInteractions(fields, fields.agents_background)
    : sceneOfPrompt(fields.rewards_prompt);
}

/** Reads an episode in any layout, from the fullest account of it that the record has. */
export function readEpisode(record: Fields): RecordedEpisode {
  const fields = readFields(EpisodeFields, {
    ...record,
    id: record.episode_id ?? record.pk,
    scenarioId: record.environment_id ?? record.environment,
    run: record.experiment_tag ?? record.tag,
    models: record.experiment_model_name_pairs ?? record.models,
    messages: record.raw_messages ?? record.messages,
    rewards: record.raw_rewards || record.rewards,
    rewards_prompt: record.raw_rewards_prompt ?? record.rewards_prompt,
  });
  const { scenario, roles, turns, turnCount } = sceneOf(fields);
  if (textFor('rater', scenario) === '') refuse('the episode has no scenario.');
  if (turns.length === 0) refuse('the episode has no turns.');
  const { id, scenarioId, codename, run, models, reasoning } = fields;
  const rewards = fields.rewards ?? [];
  return {
    id,
    scenarioId,
    codename,
    run,
    judgeModel: models?.[0] ?? '',
    seatModels: bothSeats((seat) => models?.[seat + 1] ?? ''),
    task: { scenario, relationship: null, roles },
    turns,
    turnCount,
    endedBy: endingsIn(reasoning),
    judgeScores: readRewards(rewards, reasoning),
    customDimensions: customDimensionsIn(rewards),
  };
}
