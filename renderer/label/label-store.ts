import { createStore, type StoreApi } from 'zustand';
import { isComplete, movesOnAtOnce } from '../../shared/cards.ts';
import { UserError } from '../../shared/errors.ts';
import type { Card, Remark, Response, Standing, Submission } from '../../shared/nouns/card.ts';
import { type Failure, failureOf } from '../language/failures.ts';
import { ActiveClock } from './active-clock.ts';

/** Where cards come from and answers go. A null position means the first card that is still open. */
export interface BallotBox {
  open(position: number | null): Promise<Standing>;
  submit(submission: Submission, next: number | null): Promise<Standing>;
  remark(remark: Remark): Promise<void>;
  /** False while what it takes would not outlast the page, so that the screen does not say "Saved". */
  isDurable?(): boolean;
}

export interface Decision {
  card: Card;
  before: Response[];
  after: Response[];
}

interface Labelling {
  standing: Standing | null;
  /** The card's responses, note and flag as they stand on screen. */
  responses: Response[];
  note: string;
  flagged: boolean;
  activeQuestion: number;
  /** Latest last. */
  decisions: Decision[];
  saving: { status: 'idle' | 'saving' | 'saved' } | ({ status: 'failed' } & Failure);
  clock: ActiveClock;
  resume(): Promise<void>;
  goTo(position: number): Promise<void>;
  /** Gives a response to one question, and moves on if that was all the card asked. */
  respond(question: number, response: Response): Promise<void>;
  focusQuestion(question: number): void;
  commit(): Promise<void>;
  skip(): Promise<void>;
  undo(): Promise<void>;
  remark(change: { note: string } | { flagged: boolean }): Promise<void>;
}

export type LabelStore = StoreApi<Labelling>;

// Not randomUUID, which browsers withhold from plain-HTTP pages on a local network.
export const randomId = () =>
  crypto.getRandomValues(new Uint32Array(3)).reduce((id, part) => id + part.toString(36), 'id');

export function createLabelStore(box: BallotBox): LabelStore {
  const device = randomId();
  let sequence = 0;
  let queue: Promise<void> = Promise.resolve();
  let waiting = 0;
  let leavingCard = false;
  let remarkIsUnsaved = false;

  return createStore<Labelling>()((set, get) => {
    function show(standing: Standing) {
      const { card } = standing;
      sequence = Math.max(sequence, standing.lastSequence);
      get().clock.restart(card?.activeMs ?? 0);
      const firstOpen = card?.responses.findIndex(({ state }) => state === 'cleared') ?? 0;
      set({
        standing,
        responses: card?.responses ?? [],
        note: card?.note ?? '',
        flagged: card?.flagged ?? false,
        activeQuestion: Math.max(0, firstOpen),
      });
    }

    /** Saves go one at a time, in order. "Saved" shows only once the last of them is on disk. */
    function enqueue(step: () => Promise<unknown>, outcome: 'idle' | 'saved'): Promise<void> {
      waiting++;
      if (outcome === 'saved') set({ saving: { status: 'saving' } });
      queue = queue.then(async () => {
        try {
          await step();
          if (waiting === 1) set({ saving: { status: box.isDurable?.() === false ? 'idle' : outcome } });
        } catch (error) {
          const position = get().standing?.card?.position ?? null;
          const isOutdated = error instanceof UserError && error.code === 'conflict';
          if (isOutdated) await box.open(position).then(show, () => 'The message below still stands.');
          set({ saving: { status: 'failed', ...failureOf(error) } });
        } finally {
          waiting--;
        }
      });
      return queue;
    }

    async function flushRemark() {
      const { standing, note, flagged } = get();
      if (!remarkIsUnsaved || !standing?.card) return;
      remarkIsUnsaved = false;
      await box.remark({ position: standing.card.position, note, flagged }).catch((error: unknown) => {
        remarkIsUnsaved = true;
        throw error;
      });
    }

    /** The screen changes card only after the work is saved. Keys pressed meanwhile belong to no card, and are dropped. */
    async function leaveCard(step: () => Promise<Standing>, outcome: 'idle' | 'saved') {
      if (leavingCard) return;
      leavingCard = true;
      await enqueue(async () => {
        await flushRemark();
        show(await step());
      }, outcome);
      leavingCard = false;
    }

    function send(card: Card, responses: Response[], next: number | null, activeMs = get().clock.read()) {
      // Following the clock lets an answer from a second tab or device outrank the ones before it.
      sequence = Math.max(sequence + 1, Date.now());
      const { position, version } = card;
      return box.submit({ id: randomId(), device, sequence, position, version, responses, activeMs }, next);
    }

    async function decide(responses: Response[]) {
      const card = get().standing?.card;
      if (!card) return;
      await leaveCard(async () => {
        const standing = await send(card, responses, null);
        const decision = { card: { ...card, activeMs: get().clock.read() }, before: card.responses, after: responses };
        set({ decisions: [...get().decisions.slice(-99), decision] });
        return standing;
      }, 'saved');
    }

    return {
      standing: null,
      responses: [],
      note: '',
      flagged: false,
      activeQuestion: 0,
      decisions: [],
      saving: { status: 'idle' },
      clock: new ActiveClock(),

      resume: () => leaveCard(() => box.open(null), 'idle'),
      goTo: (position) => leaveCard(() => box.open(position), 'idle'),
      focusQuestion: (activeQuestion) => set({ activeQuestion }),

      async respond(question, response) {
        const card = get().standing?.card;
        if (!card || leavingCard) return;
        const responses = get().responses.with(question, response);
        if (movesOnAtOnce(card)) return decide(responses);
        set({ responses });
        // Part-answered cards are saved too, so that closing the app midway loses nothing.
        await enqueue(async () => {
          if (get().responses !== responses) return; // A later change is queued behind this one.
          const { done, total } = await send(card, responses, card.position);
          set(({ standing }) => ({ standing: standing && { ...standing, done, total } }));
        }, 'saved');
      },

      async commit() {
        const { standing, responses } = get();
        if (standing?.card && isComplete(standing.card.questions, responses)) await decide(responses);
      },

      skip: () => decide(get().responses.map((given) => (given.state === 'cleared' ? { state: 'skipped' } : given))),

      async undo() {
        const last = get().decisions.at(-1);
        if (!last) return;
        await leaveCard(async () => {
          const standing = await send(last.card, last.before, last.card.position, last.card.activeMs);
          set({ decisions: get().decisions.slice(0, -1) });
          return { ...standing, card: standing.card && { ...standing.card, activeMs: last.card.activeMs } };
        }, 'saved');
      },

      async remark(change) {
        if (leavingCard) return;
        set(change);
        remarkIsUnsaved = true;
        await enqueue(flushRemark, 'saved');
      },
    };
  });
}
