import { z } from 'zod';
import type { ItemSet } from '../nouns/set.ts';

/** A question that has results. One with multiple choice is measured option by option, each as chosen or not. */
export const MeasuredQuestion = z.object({ setId: z.int(), question: z.string(), option: z.string().nullable() });
export type MeasuredQuestion = z.infer<typeof MeasuredQuestion>;

export interface NamedQuestion extends MeasuredQuestion {
  setName: string;
  questionName: string;
  /** The set's name, with the question's where the set has more than one. */
  title: string;
}

export function measuredQuestions(set: ItemSet): NamedQuestion[] {
  const questions = set.questions.flatMap((question) => {
    const options = question.kind === 'text' ? [] : question.kind === 'multiple' ? question.options : [null];
    return options.map((option) => ({
      setId: set.id,
      question: question.id,
      option,
      setName: set.name,
      questionName: option === null ? question.name : `${question.name}: ${option}`,
    }));
  });
  return questions.map((each) => ({
    ...each,
    title: questions.length > 1 ? `${set.name} · ${each.questionName}` : set.name,
  }));
}
