import type { TermEntry } from '../../glossary.ts';

export const NEGOTIATION_TERMS: readonly TermEntry[] = [
  {
    term: 'OO',
    meaning:
      'Outcome Optimality (OO) is how good the result was for the person represented, from 0 to 1 for the best that was possible.',
  },
  {
    term: 'DD',
    meaning:
      'Due Diligence (DD) is how careful the moves were: the share of the benchmark’s checks that they passed, from 0 to 1.',
  },
];

export const STRICT_DD = 'Strict DD also checks what a buyer accepts, and reads “2pm” as 14:00.';

export const SHADOWING: TermEntry = {
  term: 'shadowing',
  meaning:
    'In shadowing, a person sees a model’s recorded episode up to one of its turns, and takes that turn. Both turns are scored by the same checks.',
};
