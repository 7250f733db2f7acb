import { optionWords } from '../../../shared/cards.ts';
import { asksPair } from '../../../shared/nouns/pair.ts';
import { MARKING_WORDS, markingBlocks } from '../../../shared/audit/marking.ts';
import type { CardFace } from '../../../shared/cards.ts';
import { UserError } from '../../../shared/errors.ts';
import { judgesCard, replyCard, verdictFor } from '../../../shared/models/judging.ts';
import type { JudgeEpisodesTask, JudgeRepliesTask, Run } from '../../../shared/models/run.ts';
import { type AnswerKey, Verdict } from '../../../shared/nouns/answer.ts';
import type { ShownItem } from '../../../shared/nouns/item.ts';
import { optionsFor, ownQuestion, promptFor, type Question } from '../../../shared/nouns/question.ts';
import type { ItemSet } from '../../../shared/nouns/set.ts';
import { quoted } from '../../../shared/text.ts';
import { historyOf, insertAnswer, insertVerdict, type StoredAnswer, verdictsOn } from '../../store/answers.ts';
import { iterateEpisodes } from '../../store/episodes.ts';
import { getItem } from '../../store/items.ts';
import { listFreeAnswers } from '../../store/model-answers.ts';
import { insertEpisodeVerdict, verdictsOnEpisode } from '../../store/model-episodes.ts';
import type { RunStep } from '../../store/model-runs.ts';
import { findRaterNamed, getRater } from '../../store/raters.ts';
import { getSet } from '../../store/sets.ts';
import type { Study } from '../../store/study.ts';
import { judgingNamed } from './contributions.ts';
import { ask, askingOf, modelRater, settle, type RunProgress, type Work, workThrough } from './work.ts';

/** The judge's own reply is read by rule. Its choice is null where that fails. */
async function askJudge(work: Work, step: RunStep, face: CardFace) {
  const question = face.questions[0]!; // A judge's card asks one thing.
  const { text, read } = await ask(work, step, askingOf(work.run, face, question));
  return { choice: read.value, reasoning: text };
}

function planOf<Case extends Record<'judged' | 'unparsed', boolean | number>>(cases: readonly Case[]) {
  const left = cases.filter(({ judged }) => !judged);
  const unparsed = cases.filter((each) => each.unparsed).length;
  return { left, counts: { total: cases.length, done: cases.length - left.length, unparsed } satisfies RunProgress };
}

export function planReplies(study: Study, { name, task }: Run<JudgeRepliesTask>) {
  const set = getSet(study, task.setId);
  const asked = set.questions.filter(({ kind }) => kind === 'single' || kind === 'text');
  const judgeId = findRaterNamed(study, name)?.id ?? 0;
  return { set, ...planOf(asked.flatMap((question) => listFreeAnswers(study, set.id, question, judgeId))) };
}

export function checkReplyJudge(study: Study, run: Run<JudgeRepliesTask>): void {
  const { set, counts } = planReplies(study, run);
  if (run.replies === 0 && counts.done > 0) {
    throw new UserError(
      'conflict',
      `${quoted(set.name)} already has verdicts by ${quoted(run.name)} that this run did not make. Give the run another name.`,
    );
  }
}

/** A verdict scores only an answer that stands as answered. The new row goes if the import behind the old one does. */
function asAnswered(study: Study, answer: StoredAnswer): number {
  if (answer.state === 'answered') return answer.id;
  const from = answer.fileId === null ? undefined : { fileId: answer.fileId, row: answer.fileRow ?? 0 };
  const answerId = insertAnswer(
    study,
    { ...answer, uid: null, state: 'answered', sequence: answer.sequence + 1 },
    from,
  )!;
  for (const earlier of verdictsOn(study, answer.id)) insertVerdict(study, { ...earlier, answerId });
  return answerId;
}

/** What the judge is shown of an answer, which is the same whoever wrote it, and the verdict that its choice means. */
function judgingOf(study: Study, item: ShownItem, question: Question, answer: StoredAnswer) {
  const gold = ownQuestion(item, question.id).gold ?? '';
  const written = { question: promptFor(question, item), text: answer.value ?? answer.raw ?? '' };
  if (question.kind === 'text') {
    const writer = getRater(study, answer.raterId).name;
    const blocks = markingBlocks({ ...written, blocks: item.blocks, reference: gold, writer });
    const card = judgesCard(MARKING_WORDS.instructions.en, blocks, MARKING_WORDS.prompt.en, Verdict.options);
    return { card, verdictOf: (choice: string) => Verdict.parse(choice) };
  }
  const options = answer.optionOrder ?? optionsFor(question, item);
  const lettered = answer.optionOrder !== null;
  const words = optionWords({ options, pair: lettered && asksPair(question) });
  const card = replyCard({ ...written, options: words, lettered });
  return { card, verdictOf: (choice: string) => verdictFor(choice, words[options.indexOf(gold)] ?? gold) };
}

async function judgeReply(work: Work<JudgeRepliesTask>, set: ItemSet, key: AnswerKey): Promise<void> {
  const { study, run } = work;
  const item = getItem(study, key.itemId);
  const question = set.questions.find(({ id }) => id === key.question)!;
  const asked = historyOf(study, key).at(-1);
  if (!asked) return;
  const step = { key: String(asked.id) };
  const { card, verdictOf } = judgingOf(study, item, question, asked);
  const { choice, reasoning } = await askJudge(work, step, card);
  settle(work, step, () => {
    const judgeId = modelRater(study, run.name).id;
    const answer = historyOf(study, key).at(-1);
    if (
      answer?.raw !== asked.raw ||
      answer.value !== asked.value ||
      verdictsOn(study, answer.id).some((each) => each.judgeId === judgeId && (each.verdict || !each.given))
    )
      return;
    const verdict = choice === null ? null : verdictOf(choice);
    insertVerdict(study, { answerId: verdict ? asAnswered(study, answer) : answer.id, judgeId, verdict, reasoning });
  });
}

export function firstReplyCard(study: Study, run: Run<JudgeRepliesTask>): CardFace | undefined {
  const { set, left } = planReplies(study, run);
  const [key] = left;
  if (!key) return undefined;
  const question = set.questions.find(({ id }) => id === key.question)!;
  return judgingOf(study, getItem(study, key.itemId), question, historyOf(study, key).at(-1)!).card;
}

export function judgeReplies(work: Work<JudgeRepliesTask>): Promise<string[]> {
  const plan = planReplies(work.study, work.run);
  return workThrough(work, plan, (each, key) => judgeReply(each, plan.set, key));
}

export function planEpisodeVerdicts(study: Study, { id, task }: Run<JudgeEpisodesTask>) {
  const judging = judgingNamed(task.judging);
  const episodes = judging.games.flatMap((game) => [...iterateEpisodes(study, game)]);
  const cases = episodes
    .filter(({ status }) => status === 'finished')
    .flatMap((episode) => {
      const own = verdictsOnEpisode(study, episode.id, judging.id).filter(({ runId }) => runId === id);
      return judging.cards(episode).map((card) => {
        const verdict = own.find(({ part }) => part === card.part);
        return { ...card, episodeId: episode.id, judged: verdict !== undefined, unparsed: verdict?.label === null };
      });
    });
  return planOf(cases);
}

export const firstEpisodeCard = (study: Study, run: Run<JudgeEpisodesTask>): CardFace | undefined =>
  planEpisodeVerdicts(study, run).left[0]?.face;

export function judgeEpisodes(work: Work<JudgeEpisodesTask>): Promise<string[]> {
  const { study, run } = work;
  return workThrough(work, planEpisodeVerdicts(study, run), async (each, { episodeId, part, face }) => {
    const step = { key: `${episodeId}/${part}`, episodeId };
    const { choice: label, reasoning } = await askJudge(each, step, face);
    settle(each, step, () => insertEpisodeVerdict(study, { episodeId, part, runId: run.id, label, reasoning }));
  });
}
