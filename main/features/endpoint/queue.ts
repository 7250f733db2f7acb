import { randomBytes } from 'node:crypto';
import type { PersonsAnswer } from '../../../shared/endpoint/answer.ts';
import { Completion, completionOf } from '../../../shared/endpoint/completion.ts';
import { ANYONE, modelNameOf } from '../../../shared/endpoint/names.ts';
import type { ChatRequest } from '../../../shared/endpoint/request.ts';
import { UserError } from '../../../shared/errors.ts';
import { reportable } from '../../../shared/failures.ts';
import type { Rater } from '../../../shared/nouns/rater.ts';
import { quoted, quotedList } from '../../../shared/text.ts';
import { sha256 } from '../../store/digest.ts';
import {
  countResend,
  type Exchange,
  findExchange,
  findExchangeByMark,
  insertExchange,
  markDelivered,
  markRemoved,
  saveReply,
  undeliveredWithDigest,
} from '../../store/exchanges.ts';
import { listRaters } from '../../store/raters.ts';
import type { Study } from '../../store/study.ts';
import { GONE_AFTER_MS } from '../playing/lobby.ts';
import type { HeldReply } from './held-reply.ts';
import { markOf, marksIn } from './marks.ts';

/** A request keeps its place this long after its sender hangs up, since a resend is then likely. */
const RESEND_GRACE_MS = 60_000;

export type Waiting = Exchange & { connected: boolean; personHasLeft: boolean };

/** The requests that wait for a person. The study holds their contents; this holds their connections. */
export class RequestQueue {
  readonly #study: Study;
  readonly #raterIds: ReadonlySet<number>;
  readonly #places = new Map<number, { held: Set<HeldReply>; hungUpAt: number }>();
  readonly #openedAt = Date.now();
  readonly #seenAt = new Map<number, number>();

  constructor(study: Study, raterIds: readonly number[]) {
    this.#study = study;
    this.#raterIds = new Set(raterIds);
  }

  admits = (raterId: number | null): boolean => raterId === null || this.#raterIds.has(raterId);

  /** Read afresh, since a person can be erased while the endpoint is on. */
  people = (): Rater[] => listRaters(this.#study).filter(({ id }) => this.admits(id));

  models = (): string[] => [ANYONE, ...this.people().map(({ id }) => modelNameOf(id))];

  requireModel(model: string): void {
    if (this.models().includes(model)) return;
    throw new UserError('not-found', `There is no model ${quoted(model)} here. Use ${quotedList(this.models())}.`);
  }

  /** Records a request, unless it is a resend of one whose answer has not yet been taken. */
  receive(request: ChatRequest, body: string): Exchange {
    this.requireModel(request.model);
    const study = this.#study;
    const digest = sha256(body);
    const pending = undeliveredWithDigest(study, digest).find(({ raterId }) => this.admits(raterId));
    if (pending) {
      countResend(study, pending.id);
      return pending;
    }
    const earlier = marksIn(request.messages)
      .values()
      .map((mark) => findExchangeByMark(study, mark))
      .find(Boolean);
    const named = this.people().find(({ id }) => modelNameOf(id) === request.model);
    const raterId = named?.id ?? (earlier && this.admits(earlier.raterId) ? earlier.raterId : null);
    const openedBy = earlier?.conversation ?? null;
    return insertExchange(study, { digest, model: request.model, openedBy, raterId, request: body });
  }

  attach({ id, reply }: Exchange, connection: HeldReply): void {
    if (reply !== null) return this.#deliver(id, Completion.parse(JSON.parse(reply)), connection);
    const place = this.#places.get(id) ?? { held: new Set(), hungUpAt: 0 };
    this.#places.set(id, place);
    place.held.add(connection);
    connection.onClose(() => {
      place.held.delete(connection);
      place.hungUpAt = Date.now();
    });
  }

  /** Oldest first, but those that nobody has asked after for a while go last. */
  waiting(): Waiting[] {
    const [wanted, forsaken]: [Waiting[], Waiting[]] = [[], []];
    for (const [id, { held, hungUpAt }] of this.#places) {
      const exchange = findExchange(this.#study, id);
      const connected = held.size > 0;
      // It was erased, with the person whom it was for.
      if (!exchange) this.remove(id);
      else {
        const isWanted = connected || Date.now() - hungUpAt < RESEND_GRACE_MS;
        (isWanted ? wanted : forsaken).push({ ...exchange, connected, personHasLeft: this.#hasLeft(exchange.raterId) });
      }
    }
    return [...wanted, ...forsaken];
  }

  /** A request for anyone is free again once its person has left. One that names a person waits for them. */
  waitingFor = (raterId: number): Waiting[] =>
    this.waiting().filter(
      (each) => (each.raterId ?? raterId) === raterId || (each.personHasLeft && each.model === ANYONE),
    );

  /** This person has the requests on their screen. */
  notePresence = (raterId: number): void => void this.#seenAt.set(raterId, Date.now());

  #hasLeft = (raterId: number | null): boolean =>
    raterId !== null && Date.now() - (this.#seenAt.get(raterId) ?? this.#openedAt) > GONE_AFTER_MS;

  /** The answer is on disk before any connection gets it. With none open, it is kept for the resend. */
  answer(id: number, { model, messages }: ChatRequest, answer: PersonsAnswer): void {
    const completion = completionOf(answer, { unique: randomBytes(12).toString('hex'), model, at: new Date() });
    saveReply(this.#study, id, JSON.stringify(completion), markOf(messages, completion));
    for (const connection of this.#leave(id)) this.#deliver(id, completion, connection);
  }

  remove(id: number): void {
    markRemoved(this.#study, id);
    for (const connection of this.#leave(id)) connection.cut();
  }

  #leave(id: number): HeldReply[] {
    const held = [...(this.#places.get(id)?.held ?? [])];
    this.#places.delete(id);
    return held;
  }

  #deliver(id: number, completion: Completion, connection: HeldReply): void {
    connection.send(completion, () => {
      try {
        if (!this.#study.closed.aborted) markDelivered(this.#study, id);
      } catch (error) {
        // No request is left to fail, and a throw from here would end the process.
        console.error(`Exchange ${id} was delivered, but is not marked so. ${reportable(error).message}`);
      }
    });
  }
}
