import { z } from 'zod';
import { checkAnswer, PersonsAnswer } from '../../../shared/endpoint/answer.ts';
import { Completion, givesAnswer } from '../../../shared/endpoint/completion.ts';
import { ChatRequest } from '../../../shared/endpoint/request.ts';
import { UserError } from '../../../shared/errors.ts';
import { countAnsweredBy, findExchange, markShown, requestOf } from '../../store/exchanges.ts';
import { Id, NoInput, raterCall, type RaterContext } from '../procedure.ts';
import { endpointOf } from './endpoint.ts';
import { questionOf, seatFor } from './question.ts';

function queueOf({ study, rater }: RaterContext) {
  const queue = endpointOf(study)?.queue;
  return queue?.admits(rater.id) ? queue : undefined;
}

function standingOf(context: RaterContext) {
  const queue = queueOf(context);
  const waiting = queue?.waitingFor(context.rater.id) ?? [];
  return { on: queue !== undefined, waiting: waiting.length };
}

export const endpointRaterProcedures = {
  /** Takes nothing from the queue, so it can be polled while the person does other work. */
  countRequests: raterCall(NoInput, standingOf),

  /** The request to answer now, which is this person's alone for as long as they stay. It is left out if the page has it already. */
  takeRequest: raterCall(z.strictObject({ showing: Id.nullable() }), (context, { showing }) => {
    const { study, rater } = context;
    const queue = queueOf(context);
    queue?.notePresence(rater.id);
    const waiting = queue?.waitingFor(rater.id) ?? [];
    const [first] = waiting;
    // What someone is in the middle of answering is not taken from under them for an older request's sake.
    const next = waiting.find(({ id, connected }) => id === showing && connected) ?? first;
    if (next && (next.shownAt === null || next.raterId !== rater.id)) markShown(study, next.id, rater.id);
    const fresh = next && next.id !== showing ? next : null;
    return {
      ...standingOf(context),
      answered: countAnsweredBy(study, rater.id),
      openId: next?.id ?? null,
      question: fresh && {
        id: fresh.id,
        conversation: fresh.conversation,
        ...questionOf(ChatRequest.parse(requestOf(study, fresh.id))),
      },
    };
  }),

  answerRequest: raterCall(z.strictObject({ id: Id, answer: PersonsAnswer }), (context, { id, answer }) => {
    const { study, rater } = context;
    const exchange = findExchange(study, id);
    if (exchange?.raterId !== rater.id || exchange.shownAt === null) {
      throw new UserError('not-found', 'That request is not one of yours.');
    }
    // A page that lost its connection sends its answer again.
    if (exchange.reply !== null && givesAnswer(Completion.parse(JSON.parse(exchange.reply)), answer)) return;
    if (exchange.state !== 'waiting')
      throw new UserError('conflict', 'That request is no longer waiting for an answer.');
    const queue = queueOf(context);
    if (!queue) throw new UserError('forbidden', 'Requests have been switched off, so this answer was not sent.');
    const request = ChatRequest.parse(requestOf(study, id));
    if ('move' in answer) seatFor(request)?.check(answer.move);
    checkAnswer(request, answer);
    queue.answer(id, request, answer);
  }),
};
