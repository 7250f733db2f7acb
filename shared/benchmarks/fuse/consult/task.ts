import { z } from 'zod';
import { Blocks } from '../../../nouns/item.ts';

export const ConsultTask = z.object({
  /** Who the user is in the events, where that is known. */
  user: z.string().nullable(),
  /** What the user saw. */
  events: Blocks,
  question: z.string(),
  options: z.array(z.string()).min(2),
  gold: z.string(),
  cluster: z.string().nullable(),
});
export type ConsultTask = z.infer<typeof ConsultTask>;

export const PRACTICE_TASK: ConsultTask = {
  user: 'Robin',
  events: [
    {
      kind: 'transcript',
      heading: 'Over the fence',
      lines: [
        { text: 'Robin has brought a jar of home-made chutney for a neighbour, Edith.' },
        { speaker: 'Edith', text: 'Another one! You mustn’t go to such trouble.' },
        { speaker: 'Robin', text: 'Did you finish the last?' },
        { speaker: 'Edith', text: 'I’m making it last. It has such a strong character.' },
      ],
    },
    {
      kind: 'transcript',
      heading: 'The school fair',
      lines: [
        { text: 'Three of Robin’s jars are on the raffle table, unopened.' },
        { speaker: 'Robin', text: 'Aren’t those mine?' },
        { speaker: 'Edith', text: 'It seemed selfish to keep them to myself.' },
      ],
    },
  ],
  question: 'What does Edith think of the chutney?',
  options: ['She likes it', 'She dislikes it'],
  gold: 'She dislikes it',
  cluster: null,
};
