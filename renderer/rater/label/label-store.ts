import { createStore, type StoreApi } from 'zustand';
import { isComplete, movesOnAtOnce } from '../../../shared/cards.ts';
import type { Card, Remark, Response, Standing, Submission } from '../../../shared/nouns/card.ts';
import { type Failure, failureOf } from '../../ui/language/failures.ts';
import { DOUBLE_PRESS_MS } from '../../ui/presses.ts';
import { ActiveClock } from './active-clock.ts';
import { withDelayableChanges } from './delayable-changes.ts';

/** Where cards come from and answers go. A null position means the first card that is still open. */
export interface BallotBox {
  open(position: number | null): Promise<Standing>;
  submit(submission: Submission, next: number | null): Promise<Standing>;
  remark(remark: Remark, version: string): Promise<void>;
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
  /** The card on screen was changed or withdrawn while the rater typed, and can take nothing more. */
  isOutdated: boolean;
  clock: ActiveClock;
  resume(): Promise<void>;
  goTo(position: number): Promise<void>;
  /** Gives up an outdated card, for the one that now has its place. */
  replaceCard(): Promise<void>;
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
  /** Why the card on screen is being left, for as long as that takes. */
  let leaving: 'decided' | 'moved' | null = null;
  /** The responses that an undo put back before the card was left. They make no decision. */
  let takenBack: Response[] | null = null;
  /** What the box holds for the card on screen. The responses are compared by identity. */
  let saved: Pick<Card, 'responses' | 'note' | 'flagged'> = { responses: [], note: '', flagged: false };

  return createStore<Labelling>()((setAndShow, get) => {
    const { set, showThisPressLater } = withDelayableChanges(setAndShow, get);
    const cardShown = () => get().standing?.card ?? null;
    const hasNewRemark = () => get().note !== saved.note || get().flagged !== saved.flagged;
    const hasNewResponses = () => get().responses !== saved.responses;

    function show(standing: Standing) {
      const { card } = standing;
      sequence = Math.max(sequence, standing.lastSequence);
      get().clock.restart(card?.activeMs ?? 0);
      const firstOpen = card?.responses.findIndex(({ state }) => state === 'cleared') ?? 0;
      saved = { responses: card?.responses ?? [], note: card?.note ?? '', flagged: card?.flagged ?? false };
      set({ standing, ...saved, activeQuestion: Math.max(0, firstOpen), isOutdated: false });
    }

    async function showReplacement() {
      show(await box.open(cardShown()?.position ?? null).catch(() => box.open(null)));
    }

    /** Saves go one at a time, in order. "Saved" shows only once the last of them is on disk. */
    function enqueue(step: () => Promise<unknown>, outcome: 'idle' | 'saved', { isTyped = false } = {}): Promise<void> {
      waiting++;
      if (outcome === 'saved') set({ saving: { status: 'saving' } });
      queue = queue.then(async () => {
        try {
          await step();
          if (waiting === 1) set({ saving: { status: box.isDurable?.() === false ? 'idle' : outcome } });
        } catch (error) {
          const failure = failureOf(error);
          const card = cardShown();
          // With no Next to try again by, a choice that still looked made would be taken for saved.
          if (card && movesOnAtOnce(card)) set({ responses: saved.responses });
          if (failure.code === 'conflict' || failure.code === 'not-found') {
            // Were the card replaced under someone who is typing, the rest of their sentence would go to the new one.
            if (isTyped) set({ isOutdated: true });
            else await showReplacement().catch(() => 'The message below still stands.');
          }
          set({ saving: { status: 'failed', ...failure } });
        } finally {
          waiting--;
        }
      });
      return queue;
    }

    function send(card: Card, responses: Response[], next: number | null, activeMs = get().clock.read()) {
      // Following the clock lets an answer from a second tab or device outrank the ones before it.
      sequence = Math.max(sequence + 1, Date.now());
      const { position, version, guidelines } = card;
      return box.submit({ id: randomId(), device, sequence, position, version, guidelines, responses, activeMs }, next);
    }

    /** Saves what has changed on screen. If that includes responses, the reply brings the card at `next`. */
    async function saveChanges(next: number | null): Promise<Standing | null> {
      const card = cardShown();
      if (!card) return null;
      const { responses, note, flagged } = get();
      if (hasNewRemark()) {
        await box.remark({ position: card.position, note, flagged }, card.version);
        saved = { ...saved, note, flagged };
      }
      if (responses === saved.responses) return null;
      const standing = await send(card, responses, next);
      saved = { ...saved, responses };
      return standing;
    }

    /** Part-answered cards are saved too, so that closing the app midway loses nothing. */
    async function change(changed: Partial<typeof saved>, { isTyped = false } = {}) {
      set(changed);
      if (leaving || get().isOutdated) return;
      await enqueue(
        async () => {
          // A card that is being left saves these itself.
          const reply = leaving ? null : await saveChanges(cardShown()?.position ?? null);
          if (reply) set({ standing: { ...reply, card: cardShown() } });
        },
        'saved',
        { isTyped },
      );
    }

    /**
     * The screen changes card only after the work is saved. While a save is held up, the card in view takes changes of
     * mind. A press during one that goes straight through is a slip of the finger, and is dropped.
     */
    async function leaveCard(why: 'decided' | 'moved', step: () => Promise<Standing>, outcome: 'idle' | 'saved') {
      if (leaving) return;
      leaving = why;
      const began = performance.now();
      await enqueue(async () => {
        const card = cardShown();
        let standing = await step();
        while ((hasNewResponses() || hasNewRemark()) && performance.now() - began > DOUBLE_PRESS_MS) {
          standing = await saveAndOpen(why === 'decided' ? null : (standing.card?.position ?? null));
        }
        if (card && why === 'decided' && saved.responses !== takenBack) {
          const left = { ...card, activeMs: get().clock.read() };
          set({
            decisions: [...get().decisions.slice(-99), { card: left, before: card.responses, after: saved.responses }],
          });
        }
        show(standing);
      }, outcome);
      leaving = null;
    }

    const saveAndOpen = async (next: number | null) => (await saveChanges(next)) ?? box.open(next);

    async function decide(responses: Response[]) {
      if (!cardShown()) return;
      showThisPressLater();
      set({ responses });
      await leaveCard('decided', () => saveAndOpen(null), 'saved');
    }

    return {
      standing: null,
      ...saved,
      activeQuestion: 0,
      decisions: [],
      saving: { status: 'idle' },
      isOutdated: false,
      clock: new ActiveClock(),

      resume: () => leaveCard('moved', () => saveAndOpen(null), 'idle'),
      goTo: (position) => leaveCard('moved', () => saveAndOpen(position), 'idle'),
      replaceCard: () => enqueue(showReplacement, 'idle'),
      focusQuestion: (activeQuestion) => set({ activeQuestion }),

      async respond(question, response) {
        const card = cardShown();
        if (!card) return;
        const responses = get().responses.with(question, response);
        if (movesOnAtOnce(card)) await decide(responses);
        else await change({ responses }, { isTyped: card.questions[question]?.kind === 'text' });
      },

      async commit() {
        const card = cardShown();
        // A copy counts as a change, so that the time spent since the last one is saved too.
        if (card && isComplete(card.questions, get().responses)) await decide([...get().responses]);
      },

      skip() {
        const card = cardShown();
        const given = card && movesOnAtOnce(card) ? saved.responses : get().responses;
        return decide(given.map((each) => (each.state === 'cleared' ? { state: 'skipped' } : each)));
      },

      async undo() {
        const card = cardShown();
        // The last answer is the one that is still on its way.
        if (card && leaving === 'decided') return set({ responses: (takenBack = [...card.responses]) });
        const last = get().decisions.at(-1);
        if (!last) return;
        const takeBack = async () => {
          await saveChanges(null);
          const standing = await send(last.card, last.before, last.card.position, last.card.activeMs);
          set({ decisions: get().decisions.slice(0, -1) });
          return { ...standing, card: standing.card && { ...standing.card, activeMs: last.card.activeMs } };
        };
        await leaveCard('moved', takeBack, 'saved');
      },

      remark: (changed) => change(changed, { isTyped: 'note' in changed }),
    };
  });
}
