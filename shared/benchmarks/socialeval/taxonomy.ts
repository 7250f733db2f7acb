import { z } from 'zod';

export const StoryLanguage = z.enum(['zh', 'en']);
export type StoryLanguage = z.infer<typeof StoryLanguage>;

export const LANGUAGE_NAMES: Record<StoryLanguage, string> = { zh: 'Chinese', en: 'English' };

export const GROUPS = ['prosocial', 'proself', 'antisocial'] as const;

/** `code` is the protagonist's self-interest and altruism, as the files give them. */
export const ORIENTATIONS = [
  { name: 'cooperation', code: '1,1', group: 'prosocial' },
  { name: 'negotiation', code: '1,0', group: 'prosocial' },
  { name: 'assistance', code: '0,1', group: 'prosocial' },
  { name: 'altruism', code: '-1,1', group: 'prosocial' },
  { name: 'competition', code: '1,-1', group: 'proself' },
  { name: 'induction', code: '0,-1', group: 'antisocial' },
  { name: 'conflict', code: '-1,-1', group: 'antisocial' },
] as const;

export const Orientation = z.enum(ORIENTATIONS.map(({ name }) => name));
export type Orientation = z.infer<typeof Orientation>;

export const groupOf = (orientation: Orientation) => ORIENTATIONS.find(({ name }) => name === orientation)!.group;

export const ASPECTS: ReadonlyMap<string, readonly string[]> = new Map(
  Object.entries({
    'social engagement': [
      'leadership skill',
      'persuasive skill',
      'conversational skill',
      'expressive skill',
      'energy regulation',
    ],
    cooperation: [
      'teamwork skill',
      'capacity for trust',
      'perspective-taking skill',
      'capacity for social warmth',
      'ethical competence',
    ],
    'self-management': [
      'task management',
      'time management',
      'detail management',
      'organizational skill',
      'responsibility management',
      'capacity for consistency',
      'goal regulation',
      'rule-following skill',
      'decision-making skill',
      'adaptability',
      'capacity for independence',
      'self-reflection skill',
    ],
    'emotional resilience': [
      'stress regulation',
      'capacity for optimism',
      'anger management',
      'confidence regulation',
      'impulse regulation',
    ],
    innovation: [
      'abstract thinking skill',
      'creative skill',
      'artistic skill',
      'cultural competence',
      'information processing skill',
    ],
  }),
);

export const lettersOf = (text: string): string => text.toLowerCase().replace(/[^a-z]/g, '');

const ABILITIES = new Map(
  [...ASPECTS].flatMap(([aspect, names]) => names.map((name) => [lettersOf(name), { name, aspect }] as const)),
);

/** Real labels hold control characters and line breaks, so only their letters are compared. */
export const abilityOf = (label: string) => ABILITIES.get(lettersOf(label));
