import { MARKING_WORDS, markingBlocks } from '../../../shared/audit/marking.ts';
import {
  type AuditSettings,
  type AuditSource,
  type Case,
  caseOfAnswer,
  caseVerdicts,
} from '../../../shared/audit/source.ts';
import { earned } from '../../../shared/baseline/metric.ts';
import { SCORE_FORMAT } from '../../../shared/baseline/words.ts';
import { Verdict } from '../../../shared/nouns/answer.ts';
import { choiceQuestion, ownQuestion, promptFor, type Question } from '../../../shared/nouns/question.ts';
import type { Rater } from '../../../shared/nouns/rater.ts';
import type { ItemSet } from '../../../shared/nouns/set.ts';
import { capitalised } from '../../../shared/text.ts';
import { getItem, listItemHeads } from '../../store/items.ts';
import { ratersById } from '../../store/raters.ts';
import { listOrdinarySets } from '../../store/sets.ts';
import type { Study } from '../../store/study.ts';
import { writtenText } from '../../store/written-answers.ts';
import { voteUses } from '../results/counting.ts';
import { markedAnswers } from '../results/marks.ts';
import { metricOf } from '../results/metrics.ts';

export interface WrittenCase extends Case {
  shownAnswerId: number;
  sourceItemId: number;
  writer: Rater;
  gold: string;
}

const QUESTION: Question = {
  ...choiceQuestion({ id: 'mark', prompt: MARKING_WORDS.prompt.en }),
  kind: 'single',
  options: Verdict.options,
  // Never shuffled: a marker gives the same three verdicts all day.
  ordered: true,
};

const OUTCOMES = { correct: 'correct', incorrect: 'wrong', 'not attempted': 'abstained' } as const;

/** The answers to a free-text question that have a reference to be marked against, whoever wrote them. */
export function writtenSource(
  study: Study,
  set: ItemSet,
  asked: Question,
  { credit, withExcluded, withPilot }: Partial<AuditSettings> = {},
): AuditSource<WrittenCase> {
  function cases(): WrittenCase[] {
    const answers = markedAnswers(study, { setId: set.id, question: asked.id }).filter(({ hasGold }) => hasGold);
    if (answers.length === 0) return [];
    const heads = new Map(listItemHeads(study, set.id).map((head) => [head.id, head]));
    const raters = ratersById(study);
    const voteUseOf = voteUses(study, { withExcluded, withPilot });
    return answers
      .filter(({ itemId, raterId, length }) => length > 0 && voteUseOf(itemId, raterId) !== null)
      .map(({ id, itemId, raterId, sample, length, judged }) => {
        const [head, writer] = [heads.get(itemId)!, raters.get(raterId)!];
        return {
          key: `written-${id}`,
          ...caseOfAnswer(head, writer, sample),
          verdicts: caseVerdicts(QUESTION.id, judged),
          gold: ownQuestion(head, asked.id).gold!,
          length,
          position: null,
          shownAnswerId: id,
          sourceItemId: itemId,
          writer,
        };
      });
  }

  const metric = metricOf(study, set.id, credit);
  const earns = (label: string) => 100 * earned(metric, { [OUTCOMES[Verdict.parse(label)]]: 1 });
  return {
    id: `written/${set.id}/${asked.id}`,
    title: `Verdicts on written answers in “${set.name}”${set.questions.length > 1 ? `, ${asked.name}` : ''}`,
    description: 'People mark an answer against the reference, and are not told whether a person or a model wrote it.',
    instructions: MARKING_WORDS.instructions.en,
    dimensions: [
      {
        question: QUESTION,
        labels: Verdict.options,
        values: null,
        scores: [{ name: capitalised(metric.name), earns, format: SCORE_FORMAT }],
      },
    ],
    cases,
    show({ sourceItemId, shownAnswerId, gold, writer }) {
      const item = getItem(study, sourceItemId);
      const written = { question: promptFor(asked, item), text: writtenText(study, shownAnswerId) };
      return {
        blocks: markingBlocks({ ...written, blocks: item.blocks, reference: gold, writer: writer.name }),
        questions: {},
      };
    },
  };
}

export const writtenAudits = (study: Study, settings: AuditSettings): AuditSource[] =>
  listOrdinarySets(study).flatMap((set) =>
    set.questions.filter(({ kind }) => kind === 'text').map((asked) => writtenSource(study, set, asked, settings)),
  );
