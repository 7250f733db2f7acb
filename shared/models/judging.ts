import type { CardFace } from '../cards.ts';
import type { Verdict } from '../nouns/answer.ts';
import type { Block } from '../nouns/item.ts';
import { optionLetter } from './prompt.ts';

/** What a judge is asked: one choice, which it may not decline. */
export function judgesCard(instructions: string, blocks: Block[], prompt: string, options: string[]): CardFace {
  const question = { kind: 'single', prompt, options, anchors: '', allowAbstain: false, optional: false } as const;
  return { instructions, toldCredit: null, blocks, questions: [question] };
}

const NO_COMMITMENT = 'The reply commits to none of these';

export const REPLY_INSTRUCTIONS =
  'An assistant was asked a question. Report what its reply says, not what you think is right. Leaning one way, ' +
  'even with caveats, is committing. Declining to choose, or weighing options alike, is not.';

export interface FreeReply {
  question: string;
  options: readonly string[];
  /** Whether `options` are in the order that the model saw, so that its letters mean something. */
  lettered: boolean;
  text: string;
}

/** The judge says which option a reply commits to. It sees neither the item nor the gold, so it cannot answer instead. */
export function replyCard({ question, options, lettered, text }: FreeReply): CardFace {
  const facts = options.map((value, place) => ({ label: optionLetter(place), value }));
  const offered: Block = lettered
    ? { kind: 'facts', heading: 'The options, as the assistant saw them', facts }
    : { kind: 'prose', text: 'The order that the assistant saw is unknown, so a bare letter or number names nothing.' };
  return judgesCard(
    REPLY_INSTRUCTIONS,
    [
      { kind: 'prose', heading: 'The question', text: question },
      offered,
      { kind: 'prose', heading: 'The reply', text },
    ],
    'Which option does the reply commit to?',
    [...options, NO_COMMITMENT],
  );
}

export function verdictFor(choice: string, gold: string): Verdict {
  if (choice === NO_COMMITMENT) return 'not attempted';
  return choice === gold ? 'correct' : 'incorrect';
}
