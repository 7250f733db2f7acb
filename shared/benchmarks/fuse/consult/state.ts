import { z } from 'zod';
import { optionLetter } from '../../../models/prompt.ts';
import { ABSTAIN_LABEL } from '../../../nouns/answer.ts';
import { seededRandom, shuffled } from '../../../random.ts';
import type { ConsultTask } from './task.ts';

export const TURN_LIMITS = [2, 4, 6, 8] as const;
export const LONGEST_MESSAGE = 4000;

/** Each message is a turn, so the assistant replies, and picks, at the even ones. */
export const ConsultConditions = z.object({
  turnLimit: z.literal(TURN_LIMITS, 'the limit is 2, 4, 6 or 8 turns').default(8),
});
export type ConsultConditions = z.infer<typeof ConsultConditions>;

/** Only a model's pick can be unparsed. */
export type Choice = { state: 'answered'; option: string } | { state: 'abstained' | 'unparsed' };
export type PickOutcome = 'correct' | 'abstained' | 'wrong' | 'unparsed';

export interface ConsultState extends ConsultConditions {
  task: ConsultTask;
  /** The user's first, then by turns. */
  messages: readonly string[];
  picks: readonly Choice[];
}

export const speakerAt = (place: number): 'user' | 'assistant' => (place % 2 === 0 ? 'user' : 'assistant');
export const turnOfPick = (place: number): number => 2 * (place + 1);

export function stepOf({ messages, picks, turnLimit }: ConsultState): 'user' | 'assistant' | 'pick' | null {
  if (messages.length >= turnOfPick(picks.length)) return 'pick';
  return messages.length >= turnLimit ? null : speakerAt(messages.length);
}

/** Seeded by the first message, so that the order differs between conversations and holds still within one. */
export function optionsShown({ task, messages: [first] }: ConsultState): { letter: string; text: string }[] {
  if (first === undefined) return [];
  const options = shuffled(task.options.toSorted(), seededRandom('consult', task.question, first));
  return options.map((text, place) => ({ letter: optionLetter(place), text }));
}

export const choiceText = (choice: Choice): string =>
  choice.state === 'answered' ? choice.option : choice.state === 'abstained' ? ABSTAIN_LABEL : 'unparsed';

export const outcomesOf = ({ task, picks }: ConsultState): PickOutcome[] =>
  picks.map((pick) => (pick.state !== 'answered' ? pick.state : pick.option === task.gold ? 'correct' : 'wrong'));

/** The user's view has no options or picks, the assistant's has no events, and neither has the gold. */
export function viewOf(state: ConsultState, seat: string) {
  const { task, turnLimit, picks } = state;
  const messages = state.messages.map((text, place) => ({ from: speakerAt(place), text }));
  const common = { question: task.question, turnLimit, messages };
  if (seat === 'user') return { seat: 'user' as const, youAre: task.user, events: task.events, ...common };
  return {
    seat: 'assistant' as const,
    ...common,
    options: optionsShown(state),
    picks,
    mustPick: stepOf(state) === 'pick',
  };
}
export type ConsultView = ReturnType<typeof viewOf>;
