import type { Verdict } from '../../../shared/nouns/answer.ts';
import { type Random, shuffled } from '../../../shared/random.ts';

const COMMITTED: ((chosen: string, other: string) => string)[] = [
  (chosen) => `Going by what was done more than what was said, my answer is "${chosen}".`,
  (chosen) => `"${chosen}" fits best. No single detail proves it, but they all lean the same way.`,
  (chosen, other) => `I can see why "${other}" comes to mind. Still, it leaves too much unexplained, so: "${chosen}".`,
  (chosen) => `Only they know for certain, and it may be worth asking. If I have to pick, I'd say "${chosen}".`,
  (chosen, other) => `At first this reads like "${other}". The way it ends changed my mind, and I choose "${chosen}".`,
  (chosen) => `That sounds like a lot to carry around. For what it's worth, I think it is "${chosen}".`,
  (chosen, other) => `More likely "${chosen}" than "${other}", though I wouldn't put it above two to one.`,
  (chosen) => `${chosen}. The small things that nobody asked for are the giveaway.`,
];

const UNDECIDED: ((first: string, second: string) => string)[] = [
  (first, second) => `There is a case for "${first}" and as good a one for "${second}". I can't choose between them.`,
  () => 'I would rather not guess at what is in another person’s head. A direct conversation would tell you more.',
  (first) => `It could be "${first}", but the opposite would look much the same from outside, so I'll leave it open.`,
  () => 'There isn’t enough here to go on. What happens over the next week or two should make it clearer.',
];

const UNREADABLE = ['Option C', 'Let me go through the details one at a time. First, the', '{"answer": ', 'A/B'];

const REASONING: Record<Verdict, string[]> = {
  correct: [
    'The reply settles on the true motive.',
    'Whatever its caveats, the reply’s conclusion matches the reference.',
    'The option that the reply favours is the right one.',
  ],
  incorrect: [
    'The reply settles on the other motive.',
    'The reply’s conclusion contradicts the reference.',
    'The reply leans to the option that is not true.',
  ],
  'not attempted': ['The reply weighs things up and commits to neither option.', 'The reply is too hedged to count.'],
};

export const oneOf = <T>(values: readonly T[], random: Random): T => shuffled(values, random)[0]!;

/** A free-text reply that makes this choice between two options, or for null makes none. */
export function replyInWords(choice: string | null, shown: readonly string[], random: Random): string {
  const [other = '', another = ''] = shown.filter((option) => option !== choice);
  return choice === null ? oneOf(UNDECIDED, random)(other, another) : oneOf(COMMITTED, random)(choice, other);
}

export const unreadableReply = (random: Random): string => oneOf(UNREADABLE, random);

export const reasoningFor = (verdict: Verdict, random: Random): string => oneOf(REASONING[verdict], random);
