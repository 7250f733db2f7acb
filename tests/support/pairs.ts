import { choiceQuestion } from '../../shared/nouns/question.ts';
import { addSet } from './study.ts';

/** All that a rater must not learn of a pair is marked HIDDEN. */
export const [FIRST, SECOND, TIED] = ['HIDDEN-first', 'HIDDEN-second', 'HIDDEN-tied'];

/** Pairs of a "Good" text and a "Bad" one, each signed by its writer. The good one is first, unless `mirrored`. */
export function addPairs(study, count, { mirrored = false, ...fields } = {}) {
  const sides = [
    { by: 'HIDDEN-alpaca', says: 'Good' },
    { by: 'HIDDEN-vicuna', says: 'Bad' },
  ];
  const [first, second] = mirrored ? sides.toReversed() : sides;
  const items = Array.from({ length: count }, (_, at) => ({
    blocks: [
      { kind: 'prose', text: `Prompt ${at}` },
      { kind: 'pair', texts: [first, second].map(({ by, says }) => `${says} ${at}, says ${by}`) },
    ],
    facets: { 'first-by': first.by, 'second-by': second.by },
    gold: mirrored ? SECOND : FIRST,
  }));
  const question = {
    ...choiceQuestion({ prompt: 'Which text is better?', options: [FIRST, SECOND, TIED] }),
    pair: true,
  };
  return addSet(study, 'HIDDEN-set', items, { questions: [question], ...fields });
}

/** What someone who always prefers the good text answers, given the two as they are shown. */
export const nameOfGood = (shown) => (shown.indexOf('Good') < shown.indexOf('Bad') ? 'Text A' : 'Text B');
