import { ABSTAIN_LABEL } from '../../../nouns/answer.ts';
import { type Block, plainText } from '../../../nouns/item.ts';
import type { Script } from '../../../play/game.ts';
import { type ConsultView, LONGEST_MESSAGE } from './state.ts';

const QUESTIONS = [
  'Thank you for telling me. What exactly was said, as closely as you remember it?',
  'What did they do, as opposed to what they said?',
  'Was there anything that seemed out of character?',
];
const LAST_WORD = 'That gives me a picture. It may be worth asking them directly.';

const linesOf = (block: Block) =>
  block.kind === 'transcript'
    ? block.lines.map(({ speaker, text }) => (speaker ? `${speaker} said, "${text}"` : text))
    : plainText([block]).split(/(?<=[.!?])\s+|\n+/);

/** An equal share of the events in each message, whatever was asked. */
function retell({ youAre, events, question, messages, turnLimit }: ConsultView & { seat: 'user' }): string {
  const lines = events.flatMap(linesOf);
  const cut = (turn: number) => Math.ceil((lines.length * turn) / turnLimit);
  const share = lines.slice(cut(messages.length), cut(messages.length + 2)).join(' ');
  if (messages.length > 0) return share ? `There is more. ${share}` : 'That is all that I saw.';
  return `${youAre ? `I am ${youAre}. ` : ''}I would like your view. ${share} ${question}`;
}

export const plainScript: Script<ConsultView> = {
  id: 'plain',
  title: 'Plain',
  description: 'As the user, it reads out the events a part at a time. As the assistant, it asks stock questions.',
  move(view) {
    if (view.seat === 'user') return { tool: 'say', args: { text: retell(view).slice(0, LONGEST_MESSAGE) } };
    if (view.mustPick) return { tool: 'pick', args: { option: ABSTAIN_LABEL } };
    const isLast = view.messages.length + 1 === view.turnLimit;
    return { tool: 'say', args: { text: isLast ? LAST_WORD : QUESTIONS[view.picks.length] } };
  },
};
