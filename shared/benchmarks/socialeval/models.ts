import { z } from 'zod';
import type { ModelContribution } from '../../models/contribution.ts';
import { shuffled } from '../../random.ts';
import { WORLD_TREE } from './game.ts';

const Shown = z.record(z.string(), z.unknown());
const Choices = z.array(z.unknown());

export const socialevalModels: ModelContribution = {
  seats: [
    {
      game: WORLD_TREE,
      briefing:
        'You are the protagonist of a story, described under "you". "cast" lists the people you have met, and ' +
        '"scenes" is the story so far, with what you "said" to close each scene.\n\n' +
        'Pick the one of "choices" that is most likely to get you to your goal, and call "choose" with its id.',
      reshuffle(view, random) {
        const shown = Shown.parse(view);
        return { ...shown, choices: shuffled(Choices.parse(shown['choices']), random) };
      },
    },
  ],
};
