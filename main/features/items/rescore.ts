// A label is scored against the gold whenever a result is read. A verdict was given against the gold of its day, and must follow.
import { orderShown } from '../../../shared/models/order-shown.ts';
import { readReply } from '../../../shared/models/read-reply.ts';
import type { Verdict } from '../../../shared/nouns/answer.ts';
import type { Item, ItemContent } from '../../../shared/nouns/item.ts';
import { optionsFor, ownQuestion, type Question } from '../../../shared/nouns/question.ts';
import { foldLabel, plural } from '../../../shared/text.ts';
import { answerHistory, type StoredAnswer } from '../../store/answers.ts';
import { answerIdOfCase, auditsOfQuestion, mapAuditLabels } from '../../store/audit-labels.ts';
import { listGivenVerdicts, retireItemsShowingReference, saveRescored } from '../../store/rescoring.ts';
import type { Study } from '../../store/study.ts';
import { redealAroundRetired } from './retire.ts';

export interface GoldChange {
  before: Item;
  after: ItemContent;
  question: Question;
}

/** What a verdict against another gold comes to on the item as it will be. Null where that cannot be known. */
function verdictNow({ after, question }: GoldChange, answer: StoredAnswer, given: string, givenGold: string) {
  const { gold } = ownQuestion(after, question.id);
  if (question.kind === 'text') return null;
  if (given === 'correct') return 'incorrect';
  const options = optionsFor(question, after);
  if (options.length === 2 && options.includes(givenGold)) return 'correct';
  const order = orderShown(question, after, answer.optionOrder);
  const asked = { kind: question.kind, options: order ?? options, allowAbstain: true };
  const chosen = answer.value ?? readReply(answer.raw ?? '', asked, { lettered: order !== null }).value;
  if (chosen === null || chosen === givenGold) return null;
  return chosen === gold ? 'correct' : 'incorrect';
}

function goldsOf({ before, after, question }: GoldChange) {
  const [was = null, gold = null] = [before, after].map((item) => ownQuestion(item, question.id).gold);
  return { was, gold };
}

/** Each verdict is worked out from the one that was given, so a gold that is put back restores them all. */
function planRescoring(study: Study, change: GoldChange) {
  const { was, gold } = goldsOf(change);
  const verdicts = listGivenVerdicts(study, change.before.id, change.question.id);
  const answers = new Map(
    (verdicts.length > 0 ? answerHistory(study, change.before.id) : []).map((row) => [row.id, row]),
  );
  return verdicts.map((stored) => {
    const [givenGold, answer] = [stored.givenGold ?? was, answers.get(stored.answerId)!];
    const stands = givenGold === null || gold === null || givenGold === gold;
    const verdict: Verdict | null = stands ? stored.given : verdictNow(change, answer, stored.given, givenGold);
    const isScoring = stored.isScoring === 1 && (change.question.kind === 'text' || answer.value === null);
    return { stored: { ...stored, givenGold: givenGold === gold ? null : givenGold }, verdict, isScoring };
  });
}

function describe(planned: ReturnType<typeof planRescoring>, { kind }: Question): string[] {
  const scoring = planned.filter(({ isScoring }) => isScoring);
  const unknown = scoring.filter(({ verdict }) => verdict === null).length;
  const why =
    kind === 'text'
      ? 'the judge compared the answer with the earlier reference. It is left out until it is marked again, under Models'
      : '“incorrect” does not say which option was chosen, and no reply names one. It counts as unparsed until a judge reads the reply again, or its label is imported';
  return [
    scoring.length > unknown && `${plural(scoring.length - unknown, 'verdict was', 'verdicts were')} rescored.`,
    unknown > 0 && `${plural(unknown, 'verdict')} cannot be rescored, because ${why}.`,
  ].filter((sentence) => sentence !== false);
}

function isChanged(change: GoldChange): boolean {
  const { was, gold } = goldsOf(change);
  return change.question.kind === 'text' ? foldLabel(was ?? '') !== foldLabel(gold ?? '') : was !== gold;
}

/** What `rescore` would say of the verdicts. */
export const describeRescoring = (study: Study, change: GoldChange): string[] =>
  isChanged(change) ? describe(planRescoring(study, change), change.question) : [];

function rescoreAudits(study: Study, change: GoldChange): void {
  const { before, question } = change;
  const { was, gold } = goldsOf(change);
  if (was === null || gold === null) return;
  for (const { id, isOfLabels } of auditsOfQuestion(study, before.setId, question.id)) {
    if (isOfLabels) continue;
    const answers = new Map(answerHistory(study, before.id).map((row) => [row.id, row]));
    mapAuditLabels(study, id, (label, caseKey) => {
      const answer = answers.get(answerIdOfCase(caseKey));
      return answer && label !== 'not attempted' ? verdictNow(change, answer, label, was) : label;
    });
  }
}

/** Brings the verdicts on an item into line with its corrected gold, and says what became of them. */
export function rescore(study: Study, change: GoldChange): string[] {
  if (!isChanged(change)) return [];
  const { before, question } = change;
  const planned = planRescoring(study, change);
  for (const { stored, verdict } of planned) saveRescored(study, stored, verdict);
  rescoreAudits(study, change);
  const notes = describe(planned, question);
  const marked = question.kind === 'text' ? retireItemsShowingReference(study, before.id, question.id) : 0;
  if (marked === 0) return notes;
  redealAroundRetired(study);
  return [
    ...notes,
    `People’s marks on ${plural(marked, 'answer')} were against the earlier reference, and are retired. Ask for marks again, under Models.`,
  ];
}
