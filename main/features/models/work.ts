import { z } from 'zod';
import type { CardFace } from '../../../shared/cards.ts';
import { refuse, UserError } from '../../../shared/errors.ts';
import { placeholdersIn, writePrompt } from '../../../shared/models/prompt.ts';
import { type ReadReply, readReply } from '../../../shared/models/read-reply.ts';
import type { Run, RunTask } from '../../../shared/models/run.ts';
import { answerSchema, readStructured } from '../../../shared/models/structured.ts';
import type { CardQuestion } from '../../../shared/nouns/card.ts';
import type { Rater } from '../../../shared/nouns/rater.ts';
import { formatCount, quoted } from '../../../shared/text.ts';
import { sha256 } from '../../store/digest.ts';
import { countReply, getRun, heldReply, holdReply, releaseReplies, type RunStep } from '../../store/model-runs.ts';
import { findOrInsertRater, findRaterNamed } from '../../store/raters.ts';
import type { Study } from '../../store/study.ts';
import type { JobContext } from './background.ts';
import type { Chat, ChatRequest } from './chat.ts';
import { runPool } from './pool.ts';

export interface Work<Task extends RunTask = RunTask> extends JobContext {
  study: Study;
  run: Run<Task>;
  chat: Chat;
  /** Whether this is the app, where people play, and not the command line. */
  inApp: boolean;
}

/** How far a run has got. `unparsed` counts among the `done`; of games, it is those abandoned. */
export interface RunProgress {
  done: number;
  total: number;
  unparsed: number;
}

const Reply = z.object({
  text: z.string(),
  cutOff: z.boolean(),
  toolCalls: z.array(z.object({ name: z.string(), arguments: z.string() })),
});
export type Reply = z.infer<typeof Reply>;

/** A request, and the way to read its reply. */
export interface Asking<Read> {
  request: ChatRequest;
  read(reply: Reply): Read;
}

export function askingOf({ task, structured }: Run, face: CardFace, question: CardQuestion): Asking<ReadReply> {
  // The schema would force a letter out of a model that was never told what the letters stand for.
  if (structured && ['single', 'multiple'].includes(question.kind) && !placeholdersIn(task.prompt).includes('options'))
    refuse('Structured output answers by letter, so the prompt needs {{options}}.');
  const messages = [{ role: 'user' as const, content: writePrompt(face, question, task.prompt, structured) }];
  return {
    request: { messages, ...(structured && { schema: answerSchema(question) }) },
    read: ({ text, cutOff }) => (structured ? readStructured : readReply)(text, question, { cutOff }),
  };
}

/**
 * Asks the model, unless this very request has been answered before. The reply is on disk when this returns, and is
 * held until its step is settled. `ballot` tells apart the requests of a vote, which may be word for word the same.
 */
export async function ask<Read>(
  { study, run, chat, signal }: Work,
  step: RunStep,
  { request, read }: Asking<Read>,
  ballot = 0,
): Promise<Reply & { read: Read }> {
  const digest = sha256(JSON.stringify([ballot, request]), 'base64url');
  const withReading = (reply: Reply) => ({ ...reply, read: read(reply) });
  const held = heldReply(study, run.id, step, digest);
  if (held !== undefined) return withReading(Reply.parse(JSON.parse(held)));
  const { tokens, ...reply } = await chat({ ...request, signal });
  study.write(() => {
    countReply(study, run.id, tokens);
    holdReply(study, run.id, step, digest, JSON.stringify(reply));
  });
  return withReading(reply);
}

export function settle({ study, run }: Work, step: RunStep, save: () => void): void {
  study.write(() => {
    save();
    releaseReplies(study, run.id, step);
  });
}

export function reportProgress(
  { study, run, progress }: Work,
  { done, total }: Omit<RunProgress, 'unparsed'>,
  note = '',
) {
  const { promptTokens, completionTokens } = getRun(study, run.id);
  const tokens = `${formatCount(promptTokens)} tokens in, ${formatCount(completionTokens)} out.`;
  progress({ step: `${tokens} ${note}`.trim(), done, total });
}

/** Does what is left of a run, and returns the messages of the requests that failed. */
export async function workThrough<Task extends RunTask, Step>(
  work: Work<Task>,
  { left, counts }: { left: Iterable<Step>; counts: RunProgress },
  doStep: (work: Work<Task>, step: Step) => Promise<void>,
): Promise<string[]> {
  let { done } = counts;
  reportProgress(work, counts);
  const limits = { concurrency: work.run.concurrency, signal: work.signal };
  const { failures } = await runPool(left, limits, async (step, signal) => {
    await doStep({ ...work, signal }, step);
    reportProgress(work, { done: ++done, total: counts.total });
  });
  return failures;
}

/** Made with its first result, so that a run which never gets a reply leaves no rater behind. */
export function modelRater(study: Study, name: string): Rater {
  checkModelName(study, name);
  return findOrInsertRater(study, name, 'model');
}

export function checkModelName(study: Study, name: string): void {
  if ((findRaterNamed(study, name)?.kind ?? 'model') === 'model') return;
  throw new UserError('conflict', `${quoted(name)} is a rater who is not a model. Give the run another name.`);
}
