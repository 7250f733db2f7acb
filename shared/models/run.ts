import { z } from 'zod';
import { asksPair } from '../nouns/pair.ts';
import type { Question } from '../nouns/question.ts';
import { TaskFilter } from '../play/deal-games.ts';
import { PromptTemplate } from './prompt.ts';
import { ModelAccess, ModelSettings } from './server.ts';

export const SHUFFLES_IN_A_VOTE = 3;

/** A pair is asked in both orders for each sample wanted: the even samples have it as given, and the odd ones swapped. */
export const samplesOn = (question: Question, { samples }: { samples: number }): number =>
  asksPair(question) ? 2 * samples : samples;

/** Whether a model gets the options in an order drawn by lot, so that it can vote among several. */
export const isShuffled = (question: Question): boolean =>
  'ordered' in question && !question.ordered && !asksPair(question);

const SetId = z.int().positive();
const Samples = z.int().min(1).max(1000).default(1);

export const AnswerTask = z.object({
  kind: z.literal('answer'),
  setId: SetId,
  prompt: PromptTemplate,
  samples: Samples,
  vote: z.boolean().default(false),
  /** With `people`, only the items that were drawn or that people have answered. */
  items: z.enum(['all', 'people']).default('all'),
  seed: z.int().default(1),
});
export type AnswerTask = z.infer<typeof AnswerTask>;

export const JudgeRepliesTask = z.object({ kind: z.literal('judge-replies'), setId: SetId, prompt: PromptTemplate });
export type JudgeRepliesTask = z.infer<typeof JudgeRepliesTask>;

export const JudgeEpisodesTask = z.object({
  kind: z.literal('judge-episodes'),
  judging: z.string(),
  prompt: PromptTemplate,
});
export type JudgeEpisodesTask = z.infer<typeof JudgeEpisodesTask>;

export const Prompting = z.enum(['basic', 'defensive']);
export type Prompting = z.infer<typeof Prompting>;

/** Which games a model is given. */
export const Schedule = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('as-people') }),
  z.object({
    kind: z.literal('tasks'),
    source: z.string(),
    where: TaskFilter,
    /** At most this many of those tasks, drawn by the seed. */
    limit: z.int().min(1).nullable().default(null),
    seat: z.string(),
    /** Who takes the other seats. Null is the model itself. */
    opponent: z.object({ kind: z.enum(['script', 'model']), name: z.string() }).nullable(),
    /** Each game is dealt one of these at random. */
    conditions: z.array(z.unknown()).min(1).default([{}]),
    samples: Samples,
  }),
  /** None of its own: it stays, as an opponent for people and for other models. */
  z.object({ kind: z.literal('on-call') }),
]);
export type Schedule = z.infer<typeof Schedule>;

export const PlayTask = z.object({
  kind: z.literal('play'),
  game: z.string(),
  prompt: z.string().trim().min(1, 'The briefing cannot be blank.').max(100_000),
  /** Null keeps whatever brief each game's conditions give. */
  prompting: Prompting.nullable().default(null),
  /** Added to the briefing under Defensive prompting, in seats that the game's own conditions do not brief. */
  defensivePrompt: z.string().max(100_000),
  vote: z.boolean().default(false),
  seed: z.int().default(1),
  schedule: Schedule,
});
export type PlayTask = z.infer<typeof PlayTask>;

export const RunTask = z.discriminatedUnion('kind', [AnswerTask, JudgeRepliesTask, JudgeEpisodesTask, PlayTask]);
export type RunTask = z.infer<typeof RunTask>;

export const MOST_CONCURRENCY = 64;
const Concurrency = z.int().min(1).max(MOST_CONCURRENCY).default(4);

/** All that is stored of how a run is made. Parsing drops the key. */
export const RunSettings = z.object({
  server: ModelSettings,
  /** Whether the server is asked to hold each reply to a JSON schema. */
  structured: z.boolean().default(false),
  concurrency: Concurrency,
  task: RunTask,
});
export type RunSettings = z.infer<typeof RunSettings>;

export const RunRequest = RunSettings.extend({
  server: ModelAccess,
  /** What results call it. Blank is `defaultName`. */
  name: z.string().trim().max(200).default(''),
});
export type RunRequest = z.infer<typeof RunRequest>;

export interface Run<Task extends RunTask = RunTask> extends Omit<RunSettings, 'task'> {
  id: number;
  name: string;
  task: Task;
  startedAt: string;
  replies: number;
  promptTokens: number;
  completionTokens: number;
}

export function defaultName(model: string, task: RunTask): string {
  if (task.kind === 'judge-replies' || task.kind === 'judge-episodes') return `${model} (judge)`;
  const marks = [task.kind === 'play' && task.prompting, task.vote && 'vote'].filter(Boolean);
  return marks.length > 0 ? `${model} (${marks.join(', ')})` : model;
}

/** A name and a subject make a run: asking for both again resumes it. */
export function subjectOf(task: RunTask): string {
  if (task.kind === 'play') return `play/${task.game}`;
  return `${task.kind}/${task.kind === 'judge-episodes' ? task.judging : task.setId}`;
}

/** The settings that shape a reply, by the names that the owner knows. One name must never stand for two ways of asking. */
export function fixedSettings({ server, structured, task }: RunSettings): Record<string, unknown> {
  return {
    model: server.model,
    temperature: server.temperature,
    'reply limit': server.maxTokens,
    'reasoning effort': server.reasoningEffort,
    'set of extra body fields': server.extraBody,
    'choice of structured output': structured,
    prompt: task.prompt,
    ...('vote' in task && { vote: task.vote, seed: task.seed }),
    ...(task.kind === 'play' && { prompting: task.prompting, 'defensive prompt': task.defensivePrompt }),
  };
}
