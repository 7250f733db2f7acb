import type { ModelContribution } from '../../models/contribution.ts';

const ASKING = ['{{question}}', '{{options}}', '{{abstain}}', '{{format}}'];

export const fuseModels: ModelContribution = {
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
