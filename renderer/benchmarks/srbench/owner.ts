import { SHADOWINGS } from '../../../shared/benchmarks/srbench/shadowing/game.ts';
import { NEGOTIATIONS } from '../../../shared/benchmarks/srbench/tasks.ts';
import { NEGOTIATION_TERMS, SHADOWING } from '../../../shared/benchmarks/srbench/terms.ts';
import type { OwnerParts } from '../../owner/collect/games/owner-parts.ts';
import { ConditionsForm } from './owner/ConditionsForm.tsx';
import { FullView } from './owner/FullView.tsx';
import { NegotiationsScreen } from './owner/NegotiationsScreen.tsx';
import './owner/owner.css';

export const ownerParts: OwnerParts = {
  tasksFrom: 'SocialReasoning-Bench',
  screens: [
    {
      path: 'negotiations',
      title: 'Negotiations',
      place: 'Results',
      component: NegotiationsScreen,
      shownIf: ({ games }) => games.some((game) => game in NEGOTIATIONS),
      offer: 'Score people and models on SocialReasoning-Bench’s tasks.',
    },
  ],
  games: [
    ...Object.values(NEGOTIATIONS).map((rules) => ({ rules, ConditionsForm, FullView })),
    ...Object.values(SHADOWINGS).map((rules) => ({ rules })),
  ],
  terms: [...NEGOTIATION_TERMS, SHADOWING],
};
