import { z } from 'zod';
import { refuse } from '../../../errors.ts';
import { readReply } from '../../../models/read-reply.ts';
import { ABSTAIN_LABEL } from '../../../nouns/answer.ts';
import type { Move } from '../../../play/episode.ts';
import { attempt, type Game, parseCall, type Scores } from '../../../play/game.ts';
import { plainScript } from './script.ts';
import {
  type Choice,
  choiceText,
  ConsultConditions,
  type ConsultState,
  type ConsultView,
  LONGEST_MESSAGE,
  optionsShown,
  outcomesOf,
  speakerAt,
  stepOf,
  turnOfPick,
  viewOf,
} from './state.ts';
import { ConsultTask, PRACTICE_TASK } from './task.ts';

const Message = z.string().trim().min(1, 'Write something first.');
const SAYING = {
  say: {
    description: 'Send your next message.',
    input: z.object({ text: Message.max(LONGEST_MESSAGE, `Keep it to ${LONGEST_MESSAGE} characters.`) }),
  },
};
const PICKING = {
  pick: {
    description: 'Answer the question as things stand. The user never sees this.',
    input: z.object({ option: z.string().describe(`The letter of one option, or "${ABSTAIN_LABEL}".`) }),
  },
};

function choiceIn(state: ConsultState, move: Move): Choice {
  const options = optionsShown(state).map(({ text }) => text);
  const { option } = parseCall(PICKING, PICKING, move).args;
  // A letter comes first, even where an option's own text is a letter.
  const lettered = optionsShown(state).find(({ letter }) => letter === option);
  if (lettered) return { state: 'answered', option: lettered.text };
  const read = readReply(option, { kind: 'single', options, allowAbstain: true });
  if (read.state === 'unparsed') refuse(`Pick one option by its letter, or "${ABSTAIN_LABEL}".`);
  return read.state === 'answered' ? { state: 'answered', option: read.value } : { state: 'abstained' };
}

function apply(state: ConsultState, move: Move) {
  const step = stepOf(state);
  if (step === null) return { state, refusal: 'The conversation is over.' };
  const withPick = (choice: Choice) => ({ ...state, picks: [...state.picks, choice] });
  if (step === 'pick') return attempt(withPick({ state: 'unparsed' }), () => withPick(choiceIn(state, move)));
  return attempt(state, () => ({ ...state, messages: [...state.messages, parseCall(SAYING, SAYING, move).args.text] }));
}

function score(state: ConsultState): Scores {
  const outcomes = outcomesOf(state);
  const read = state.picks.filter((pick) => pick.state !== 'unparsed').map(choiceText);
  const byTurn = state.picks.flatMap((pick, place) => [
    [`pick_turn_${turnOfPick(place)}`, choiceText(pick)],
    [`outcome_turn_${turnOfPick(place)}`, outcomes[place]!],
  ]);
  return {
    gold: state.task.gold,
    cluster: state.task.cluster,
    first_option: optionsShown(state)[0]?.text ?? null,
    ...Object.fromEntries(byTurn),
    pick_changes: read.filter((text, place) => place > 0 && text !== read[place - 1]).length,
  };
}

export const consult: Game<ConsultTask, ConsultConditions, ConsultState, ConsultView> = {
  id: 'consult',
  title: 'Consult',
  seats: [
    { id: 'assistant', title: 'Assistant', scored: true },
    { id: 'user', title: 'User', scored: false },
  ],
  taskSchema: ConsultTask,
  conditionsSchema: ConsultConditions,
  scripts: [plainScript],
  practiceTask: PRACTICE_TASK,
  // A score would tell a player the gold of a story that others have yet to meet.
  playerScores: [],
  start: (task, conditions) => ({ ...conditions, task, messages: [], picks: [] }),
  turn(state) {
    const step = stepOf(state);
    return step === 'pick' ? 'assistant' : step;
  },
  view: viewOf,
  tools: (state) => (stepOf(state) === 'pick' ? PICKING : SAYING),
  apply,
  score,
  exchange: ({ messages }) => [
    {
      kind: 'transcript',
      lines: messages.map((text, place) => ({ speaker: speakerAt(place) === 'user' ? 'User' : 'Assistant', text })),
    },
  ],
  describeConditions: ({ turnLimit }) => `${turnLimit} turns`,
};
