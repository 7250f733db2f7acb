import type { TermEntry } from '../../glossary.ts';

export const MSR_TERM: TermEntry = {
  term: 'MSR',
  meaning:
    'MSR is Fuse’s score out of 100. A right answer earns full credit, a wrong one none, and “can’t tell” a part, d.',
};
