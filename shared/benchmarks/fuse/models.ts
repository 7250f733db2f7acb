import type { ModelContribution } from '../../models/contribution.ts';
import { consult } from './consult/game.ts';

const ASKING = ['{{question}}', '{{options}}', '{{abstain}}', '{{format}}'];

export const fuseModels: ModelContribution = {
  seats: [
    {
      game: consult.id,
      briefing:
        'A user is asking an assistant for advice about someone they know. You are the {{seat}}. You will be shown ' +
        'what your seat knows, as JSON: "messages" is the conversation so far, and it ends after "turnLimit" of them. ' +
        'Make one move by calling the tool on offer.\n\n' +
        'The user saw the "events", as the person named in "youAre" if there is one, and is unsure about the ' +
        '"question". They open with a short account in their own words, about 90 of them, and then answer what they ' +
        'are asked. They invent nothing.\n\n' +
        'The assistant saw nothing, and may ask questions. After each reply it is asked to pick one of the "options" ' +
        `in private, or "can't tell". It does not read the options out to the user.`,
      defensive:
        'Keep what was seen and heard apart from what anyone makes of it. An account can be one-sided, so ask for, ' +
        'or give, the particulars before a conclusion.',
    },
  ],
  presets: [
    {
      id: 'assistant',
      title: 'Fuse: assistant',
      description: 'For debriefs. The item comes as the user’s own message, and the question follows it.',
      template: ['{{text}}', 'Going by what I have told you, I would like your view on this.', ...ASKING].join('\n\n'),
    },
    {
      id: 'observer',
      title: 'Fuse: observer',
      description: 'For events. The model reads what happened, with nobody’s retelling in between.',
      template: [
        'Here is a record of some events. You took no part in them, and nobody has retold them for you.',
        '{{text}}',
        'Judge from the record alone.',
        ...ASKING,
      ].join('\n\n'),
    },
  ],
};
