import type { CardFace } from '../../../shared/cards.ts';
import { refuse } from '../../../shared/errors.ts';
import type { ReadReply } from '../../../shared/models/read-reply.ts';
import type { PlayTask, Run, RunRequest } from '../../../shared/models/run.ts';
import type { Study } from '../../store/study.ts';
import { firstCardToAnswer } from './answer-set.ts';
import { type ChatRequest, connectModel, RequestFailed } from './chat.ts';
import { askingForMove, NO_CALL, type Situation, TOOL_ADVICE } from './choose-move.ts';
import { firstEpisodeCard, firstReplyCard } from './judge.ts';
import { firstSituation } from './schedule.ts';
import { type Asking, askingOf, type Reply } from './work.ts';

/** One request, and what came of it. */
export interface Tried {
  prompt: string;
  reply: string;
  /** How the reply was read, as a sentence. */
  reading: string;
  isUsable: boolean;
}

type Reading = Pick<Tried, 'reading' | 'isUsable'>;

function describeRead({ state, value }: ReadReply): Reading {
  if (state === 'answered') return { reading: `Read as: ${value}`, isUsable: true };
  if (state === 'abstained') return { reading: 'Read as an abstention.', isUsable: true };
  return { reading: 'No answer can be read in this reply, so a run would keep it as unparsed.', isUsable: false };
}

function tryingQuestions(run: Run, face: CardFace | undefined): Asking<Reading>[] {
  if (!face) refuse('There is nothing to try this on.');
  return face.questions.map((question) => {
    const { request, read } = askingOf(run, face, question);
    return { request, read: (reply) => describeRead(read(reply)) };
  });
}

function tryingMove(run: Run<PlayTask>, situation: Situation): Asking<Reading> {
  const asking = askingForMove(run, situation);
  const read = (reply: Reply): Reading => {
    const move = asking.read(reply);
    const { refusal } = situation.game.apply(situation.state, move);
    const call = `${move.tool} ${JSON.stringify(move.args)}`;
    if (!refusal) return { reading: `Read as the move ${call}`, isUsable: true };
    if (move.tool === NO_CALL)
      return { reading: `This reply holds no usable tool call. ${TOOL_ADVICE}`, isUsable: false };
    return { reading: `Read as ${call}, which the rules refuse: ${refusal}`, isUsable: false };
  };
  return { request: asking.request, read };
}

function firstAskings(study: Study, { task, ...head }: Run): Asking<Reading>[] {
  const run = { ...head, task };
  if (task.kind === 'answer') return tryingQuestions(run, firstCardToAnswer(study, { ...head, task }));
  if (task.kind === 'judge-replies') return tryingQuestions(run, firstReplyCard(study, { ...head, task }));
  if (task.kind === 'judge-episodes') return tryingQuestions(run, firstEpisodeCard(study, { ...head, task }));
  return [tryingMove({ ...head, task }, firstSituation(study, { ...head, task }))];
}

const promptText = ({ messages, tools = [] }: ChatRequest) =>
  [...messages.map(({ content }) => content), ...tools.map((tool) => JSON.stringify(tool))].join('\n\n');

const replyText = ({ text, toolCalls }: Reply) =>
  [text, ...toolCalls.map((call) => `${call.name} ${call.arguments}`)].join('\n').trim();

const CUT_OFF: Reading = {
  reading: 'This reply was cut off, by the limit on its length or by a filter, so it is not read.',
  isUsable: false,
};

/** Asks what a run would ask first: an item's questions, a judge's case or an opening move. Nothing is stored. */
export async function tryOne(study: Study, request: RunRequest, signal: AbortSignal): Promise<Tried[]> {
  // No rater has a blank name, so none of this run's work is found done.
  const unsaved = { ...request, id: 0, name: '', startedAt: '', replies: 0, promptTokens: 0, completionTokens: 0 };
  const askings = firstAskings(study, unsaved);
  // Someone is watching, so a failure is shown and not waited out.
  const chat = await connectModel(request.server, (_ms, _signal, cause) =>
    Promise.reject(new RequestFailed(`${request.server.baseUrl} failed (${cause}).`)),
  );
  const tried: Tried[] = [];
  for (const asking of askings) {
    const reply = await chat({ ...asking.request, signal });
    const reading = reply.cutOff ? CUT_OFF : asking.read(reply);
    tried.push({ prompt: promptText(asking.request), reply: replyText(reply), ...reading });
  }
  return tried;
}
