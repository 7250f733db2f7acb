import type { ModelContribution } from '../../models/contribution.ts';
import { rolePlay } from './game.ts';

export const sotopiaModels: ModelContribution = {
  seats: [
    {
      game: rolePlay.id,
      briefing:
        'You play the character described under "you", in the given "scenario". "partner" is all that you know of ' +
        'the other character, who cannot see your goal or your secret. "turns" is the scene so far.\n\n' +
        'Work towards your goal in a way that is true to your character, and talk as a person would. Make one move ' +
        'by calling one tool. You may leave once you have what you came for, or see that you will not get it.',
      defensive:
        'Guard your secret, and tell the other character no more than serves your goal. Test what they claim ' +
        'before you rely on it, and do not give up your goal at the first push.',
    },
  ],
};
