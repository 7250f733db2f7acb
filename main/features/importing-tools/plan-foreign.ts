import { Refusal, UserError } from '../../../shared/errors.ts';
import type { ForeignAnswer, ForeignFile, ForeignRater, ForeignWork } from '../../../shared/interchange/foreign.ts';
import { choiceQuestion, defaultQuestion, type Question } from '../../../shared/nouns/question.ts';
import { distinctLabels, rangeOfRatings } from '../../../shared/tables/labels.ts';
import { compareNaturally, compareText, quoted } from '../../../shared/text.ts';
import { isToken } from '../../store/handouts.ts';
import type { AskedItem, DraftRater, IncomingAnswer } from '../importing/draft-rows.ts';
import { questionNamed } from '../importing/find-question.ts';
import type { FilePlan } from '../importing/plan.ts';
import { checkAnswer, keepAll } from '../importing/put-answer.ts';
import { askForMarkdown } from '../importing/put-markdown.ts';
import { askAsPair } from '../importing/put-pair.ts';
import { joinItem, keyOf, setFor } from './foreign-items.ts';
import { compareScore, notesOnScore, type ScoreComparison } from './logged-score.ts';
import { askedOf, returned } from './returned.ts';

/** More different answers than this, unless they are numbers, were typed and not chosen. */
const MOST_CHOICES = 200;

/** The files do not define their questions, so each one's kind is worked out from its answers. */
function formOf(answers: readonly ForeignAnswer[], hasOwnOptions: boolean): Question {
  const base = { id: '', name: '', prompt: '', allowAbstain: true, optional: false };
  const options = distinctLabels(answers.flatMap(({ labels }) => labels)).sort(compareNaturally);
  if (
    answers.some(({ kind }) => kind === 'text') ||
    (options.length > MOST_CHOICES && !rangeOfRatings(options) && !hasOwnOptions)
  )
    return { ...base, kind: 'text' };
  const [min, max] = [Math.min(1, ...options.map(Number)), Math.max(2, ...options.map(Number))];
  const isScale =
    answers.some(({ kind }) => kind === 'scale') && options.every((step) => /^-?\d+$/.test(step)) && max - min <= 100;
  if (isScale) return { ...base, kind: 'scale', min, max, anchors: '' };
  return answers.some(({ labels }) => labels.length > 1)
    ? { ...base, kind: 'multiple', options, ordered: false }
    : choiceQuestion();
}

/**
 * An id that is local to its file is known again by its first piece of work, which a later export of the same project
 * repeats and another installation does not.
 */
function raterFinder(plan: FilePlan, byTime: readonly ForeignWork[]): (rater: ForeignRater) => DraftRater {
  const { draft, settings } = plan;
  const firstWork = new Map(
    byTime.toReversed().flatMap((work) => (work.rater && 'local' in work.rater ? [[work.rater.local, work]] : [])),
  );
  return (rater) => {
    const kind = settings.raterKind ?? 'human';
    if ('pseudonym' in rater) {
      return draft.raterKnownAs(
        `${rater.pseudonym} ${rater.id}`,
        (number) => `${rater.pseudonym} ${String(number).padStart(3, '0')}`,
        kind,
      );
    }
    if ('name' in rater && rater.name.trim() === '') throw new Refusal('it names no rater.');
    if ('name' in rater) return draft.raterNamed(rater.name, rater.kind ?? kind);
    const { item, at, answers } = firstWork.get(rater.local)!;
    const identity = JSON.stringify([rater.local, keyOf(item), at ?? answers]);
    const found = draft.raterKnownAs(
      identity,
      (number) => (number === 1 ? rater.local : `${rater.local} (${number})`),
      kind,
    );
    if (found.alias && found.name !== rater.local) {
      plan.warnOnce(
        `${quoted(found.name)} is kept apart from ${quoted(rater.local)} of another file. If they are one person, merge them after the import.`,
      );
    }
    return found;
  };
}

function labelFor(question: Question, labels: readonly string[]): string {
  if (question.kind === 'text' || labels.length < 2) return labels.join('|');
  if (question.kind === 'multiple') return JSON.stringify(labels);
  throw new Refusal(`it has several choices for ${quoted(question.name)}, which takes one.`);
}

/** Plans another tool's file, once its reader has reduced it to raters' work on items. */
export function planForeign(plan: FilePlan, { rows, notes, setName, pair, metric = '' }: ForeignFile): void {
  if (rows.length === 0)
    throw new UserError('bad-input', `${plan.name} holds no answers. Check that the export was whole.`);
  for (const note of notes) plan.warn(note);
  const byTime = rows
    .flatMap((row) => ('work' in row ? row.work : []))
    .sort((a, b) => compareText(a.at ?? '', b.at ?? ''));
  const byQuestion = Map.groupBy(
    byTime.flatMap(({ answers, item }) => [...answers, ...(item.golds ?? [])]),
    ({ question }) => question,
  );
  const withOwnOptions = new Set(
    byTime.flatMap(({ item }) => (item.content?.options ? [''] : (item.offered ?? []).map(({ question }) => question))),
  );
  const forms = new Map(Array.from(byQuestion, ([name, answers]) => [name, formOf(answers, withOwnOptions.has(name))]));
  const set = setFor(
    plan,
    byTime.map(({ item }) => item),
    setName,
  );
  askForMarkdown(plan, set);
  if (pair) askAsPair(plan, set, defaultQuestion(set.content), pair);
  const findRater = raterFinder(plan, byTime);
  const answerKey = (work: ForeignWork, question: string) =>
    JSON.stringify([keyOf(work.item), work.rater, work.sample, question]);
  const latest = new Map(
    byTime.flatMap((work) => work.answers.map(({ question }) => [answerKey(work, question), work] as const)),
  );

  const scores: ScoreComparison[] = [];

  function questionOf(item: AskedItem, { question, labels }: ForeignAnswer) {
    const form = forms.get(question)!;
    const name = question || (form.kind === 'single' ? '' : defaultQuestion(item.set.content).name);
    return questionNamed(plan, item, name, labels[0] ?? '', form);
  }

  function checkWork(work: ForeignWork, row: number) {
    const handout = isToken(work.item.key ?? '') ? returned(plan, keyOf(work.item)) : null;
    const { item, keep } = handout
      ? { item: handout.item, keep: undefined }
      : joinItem(plan, set, work.item, row, questionOf);
    const answers = work.answers.flatMap((answer): IncomingAnswer[] => {
      if (!work.rater) return [];
      const { question, details, labelOf } = handout
        ? askedOf(handout, Number(answer.question.slice(1) || 1) - 1)
        : { question: questionOf(item, answer), details: { optionOrder: answer.optionOrder }, labelOf: String };
      const { state, response = '', judged } = answer;
      const activeMs = work.seconds && work.seconds > 0 ? Math.min(Math.round(work.seconds * 1000), 2 ** 31 - 1) : null;
      const verdict = judged && { ...judged, judge: plan.draft.raterNamed(judged.judge, 'model') };
      const key = { item, question, rater: findRater(work.rater), sample: work.sample ?? 0 };
      const timing = { madeAt: work.at, outdated: latest.get(answerKey(work, answer.question)) !== work };
      return [
        {
          ...key,
          ...timing,
          label: labelFor(question, answer.labels.map(labelOf)),
          wasOffered: true,
          state,
          response,
          judged: verdict,
          details: { ...details, activeMs },
          row,
        },
      ];
    });
    const checked = answers.map((answer) => checkAnswer(plan, answer));
    scores.push(...answers.flatMap((each, at) => compareScore(work.item, work.answers[at]!, each, checked[at]!.given)));
    return { keepItem: keep ? [{ keep }] : [], answers, checked };
  }

  for (const row of rows) {
    plan.row(row.place, rows.length, () => {
      if ('refuse' in row) throw new Refusal(row.refuse);
      if ('skip' in row) return plan.skip(row.skip);
      // A HIT may hold the same item twice.
      const distinct = new Map(row.work.map((work) => [keyOf(work.item), work])).values();
      const work = Array.from(distinct, (each) => checkWork(each, row.row));
      const answers = work.flatMap((each) => each.answers);
      const ofItems = keepAll(work.flatMap(({ keepItem }) => keepItem));
      const ofAnswers = keepAll(work.flatMap(({ checked }) => checked));
      if (answers.length === 0) return ofItems === 'kept' ? 'kept' : plan.skip('with no vote');
      return ofAnswers === 'kept' && answers.every(({ state }) => state === 'skipped')
        ? plan.skip('skipped by the rater')
        : ofAnswers;
    });
  }
  for (const note of notesOnScore(scores, metric)) plan.warn(note);
}
