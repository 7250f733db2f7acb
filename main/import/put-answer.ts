import { type AnswerRow, NO_ANSWER_DETAILS, type Verdict } from '../../shared/nouns/answer.ts';
import { optionsFor, type Question } from '../../shared/nouns/question.ts';
import { quoted, quotedList } from '../../shared/text.ts';
import { historyOf, insertAnswer, insertVerdict, verdictsOn } from '../store/answers.ts';
import { filesWithDigest } from '../store/imports.ts';
import { type DraftAnswer, type DraftItem, type DraftRater, UNWRITTEN } from './draft.ts';
import { adoptOption, takesNewOptions } from './options-seen.ts';
import { type FilePlan, Refusal } from './plan.ts';
import type { Checked } from './put-item.ts';
import { readLabel, recoded } from './read-label.ts';

type Reply = Pick<AnswerRow, 'state' | 'value' | 'raw'>;

export interface IncomingAnswer {
  item: DraftItem;
  question: Question;
  rater: DraftRater;
  sample: number;
  /** Each is blank where the file gives none. */
  label: string;
  response: string;
  /** Where the file says outright that there is no label. */
  state?: 'abstained' | 'skipped' | 'unparsed';
  judged?: { judge: DraftRater; verdict: Verdict | null; reasoning: string | null };
  details?: Partial<
    Pick<AnswerRow, 'optionOrder' | 'position' | 'activeMs' | 'toldCredit' | 'abstainOffered' | 'createdAt'>
  >;
  row: number;
}

const optionlessAtStart = new WeakMap<Question, FilePlan | null>();

/** A model's label defines an option only where nothing else had: otherwise its stray replies would become options. */
function mayDefineOption(plan: FilePlan, { item, question, rater }: IncomingAnswer): boolean {
  if (question.kind !== 'single' || !takesNewOptions(item.set, question, item)) return false;
  if (rater.kind !== 'model') return true;
  if (!optionlessAtStart.has(question)) optionlessAtStart.set(question, question.options.length === 0 ? plan : null);
  return optionlessAtStart.get(question) === plan;
}

/** The reply that a row gives; null if it gives none, as when it holds only a verdict. */
function replyOf(plan: FilePlan, incoming: IncomingAnswer): Reply | null {
  const { item, question, rater, judged, state } = incoming;
  const raw = incoming.response || null;
  if (state) return { state, value: null, raw };
  const label = question.kind === 'text' ? incoming.label : recoded(plan, incoming.label).trim();
  if (label === '' && raw === null) return null;
  if (label === '' && judged) return { state: 'unparsed', value: null, raw };

  const text = label || recoded(plan, incoming.response).trim();
  const read = readLabel(item, question, text);
  if (read) return { ...read, raw };
  if (label !== '' && mayDefineOption(plan, incoming)) return { state: 'answered', value: label, raw };
  const options = optionsFor(item.set.content, question, item);
  if (label !== '') plan.noteStrayLabel(label, options);
  if (rater.kind === 'model') return { state: 'unparsed', value: null, raw: raw ?? label };
  throw new Refusal(
    `the label ${quoted(text)} is not one of the options (${quotedList(options)}). Correct it, or recode it.`,
  );
}

function isSameReply(current: Reply, reply: Reply): boolean {
  const isScoredByVerdict = current.state === 'answered' && current.value === null;
  const state = isScoredByVerdict ? 'unparsed' : current.state;
  return state === reply.state && current.value === reply.value && (reply.raw === null || reply.raw === current.raw);
}

/** The stored answer, and whether this very file has had its say on it before. */
function storedAnswer(plan: FilePlan, { item, question, rater, sample, judged }: IncomingAnswer) {
  if (item.id === UNWRITTEN || rater.id === UNWRITTEN) return null;
  const { study } = plan.draft;
  const history = historyOf(study, { itemId: item.id, question: question.id, raterId: rater.id, sample });
  const last = history.at(-1);
  if (!last) return null;
  const answer: DraftAnswer = { ...last, writtenBy: null };
  const verdict = judged && verdictsOn(study, last.id).find(({ judgeId }) => judgeId === judged.judge.id);
  if (verdict) answer.verdicts = new Map([[judged.judge, verdict.verdict]]);
  // An answer that has changed since is not undone by importing its file again, unless that is to recode it.
  const sameFile = history.length > 1 ? filesWithDigest(study, plan.digest) : [];
  return {
    answer,
    saidBefore: plan.settings.recode.length === 0 && history.some(({ fileId }) => sameFile.includes(fileId ?? 0)),
  };
}

function stageAnswer(
  plan: FilePlan,
  incoming: IncomingAnswer,
  reply: Reply,
  before: DraftAnswer | undefined,
): DraftAnswer {
  const { item, question, sample, details, row } = incoming;
  const rater = plan.draft.keepRater(plan, incoming.rater);
  const { state, raw } = reply;
  const value = reply.value === null ? null : adoptOption(plan, item, question, reply.value);
  const answer: DraftAnswer = {
    id: UNWRITTEN,
    state,
    value,
    raw,
    sequence: (before?.sequence ?? 0) + 1,
    writtenBy: plan,
  };
  if (state === 'unparsed') plan.warn('a reply matches no option; it is kept as unparsed, and not scored');
  plan.stage(before?.writtenBy ? null : 'answers', (study, fileId) => {
    const key = { itemId: item.id, raterId: rater.id, question: question.id, sample };
    const origin = { device: 'import', source: 'import', createdAt: plan.draft.startedAt } as const;
    const stored = {
      ...NO_ANSWER_DETAILS,
      ...key,
      ...origin,
      ...details,
      state,
      value,
      raw,
      sequence: answer.sequence,
    };
    answer.id = insertAnswer(study, stored, { fileId, row }) ?? UNWRITTEN;
  });
  return answer;
}

function stageVerdict(plan: FilePlan, answer: DraftAnswer, { judged, row }: IncomingAnswer): void {
  if (!judged) return;
  const { verdict, reasoning } = judged;
  const judge = plan.draft.keepRater(plan, judged.judge);
  (answer.verdicts ??= new Map()).set(judge, verdict);
  plan.stage('verdicts', (study, fileId) =>
    insertVerdict(study, { answerId: answer.id, judgeId: judge.id, verdict, reasoning }, { fileId, row }),
  );
}

/** Checks an answer against the study. A second answer under one key is added to the log and counts in place of the first. */
export function checkAnswer(plan: FilePlan, incoming: IncomingAnswer): Checked {
  const given = replyOf(plan, incoming);
  const { item, question, rater, sample, judged } = incoming;
  return {
    keep() {
      if (!given && !judged) return 'skipped';
      const key = `${question.id}\n${sample}\n${rater.name}`;
      const planned = item.answers?.get(key);
      const stored = planned ? null : storedAnswer(plan, incoming);
      if (stored?.saidBefore) return 'skipped';
      const before = planned ?? stored?.answer;
      const current = before?.state === 'cleared' ? undefined : before;

      const isNewReply = !current || (given !== null && !isSameReply(current, given));
      const reply: Reply = isNewReply ? (given ?? { state: 'unparsed', value: null, raw: null }) : current;
      const isNowScored = reply.state === 'unparsed' && Boolean(judged?.verdict);
      const earlierVerdict = isNewReply || !judged ? undefined : current.verdicts?.get(judged.judge);
      const isNewVerdict = judged !== undefined && earlierVerdict !== judged.verdict;
      if (!isNewReply && !isNewVerdict) return current.writtenBy === plan ? 'superseded' : 'skipped';

      const scored: Reply = isNowScored ? { state: 'answered', value: null, raw: reply.raw } : reply;
      const answer = isNewReply || isNowScored ? stageAnswer(plan, incoming, scored, before) : current;
      stageVerdict(plan, answer, incoming);
      if (answer !== before) (item.answers ??= new Map()).set(key, answer);
      if (!current || (!isNewReply && earlierVerdict === undefined)) return 'kept';
      const hint = rater.kind === 'model' ? ' If these are samples of a model, add a sample column.' : '';
      plan.warn(
        `a rater answers the same item again; the last row counts, and the earlier stays in the history.${hint}`,
      );
      return 'superseded';
    },
  };
}
