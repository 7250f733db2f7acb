import type { Panel } from '../nouns/rater.ts';
import { plural } from '../text.ts';

export const PANEL_NAMES = {
  human: { majority: 'Human majority', individual: 'Average person', member: 'person', members: 'people' },
  simulated: {
    majority: 'Simulated majority',
    individual: 'Average simulated rater',
    member: 'simulated rater',
    members: 'simulated raters',
  },
} as const;

export const membersOf = (panel: Panel): string => PANEL_NAMES[panel].members;

export const memberOf = (panel: Panel): string => PANEL_NAMES[panel].member;

/** "3 people", or "1 simulated rater". */
export const countMembers = (count: number, panel: Panel): string => plural(count, memberOf(panel), membersOf(panel));
