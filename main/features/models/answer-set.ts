import { type CardFace, cardFace } from '../../../shared/cards.ts';
import { UserError } from '../../../shared/errors.ts';
import { optionLetter } from '../../../shared/models/prompt.ts';
import type { ReadReply } from '../../../shared/models/read-reply.ts';
import { type AnswerTask, isShuffled, type Run, samplesOn, SHUFFLES_IN_A_VOTE } from '../../../shared/models/run.ts';
import { leadersOf } from '../../../shared/models/vote.ts';
import { NO_ANSWER_DETAILS, TextList } from '../../../shared/nouns/answer.ts';
import type { CardQuestion } from '../../../shared/nouns/card.ts';
import { asksPair } from '../../../shared/nouns/pair.ts';
import type { ItemSet } from '../../../shared/nouns/set.ts';
import { seededRandom } from '../../../shared/random.ts';
import { sumOf } from '../../../shared/sums.ts';
import { quoted } from '../../../shared/text.ts';
import { historyOf, insertAnswer } from '../../store/answers.ts';
import { getItem } from '../../store/items.ts';
import { answersGivenIn, itemsPeopleFirst, markUnjudgeable, ordersShown } from '../../store/model-answers.ts';
import { findRaterNamed } from '../../store/raters.ts';
import { getSet } from '../../store/sets.ts';
import type { Study } from '../../store/study.ts';
import { ask, askingOf, modelRater, type Reply, settle, type Work, workThrough } from './work.ts';

interface Wanted {
  itemId: number;
  question: string;
  sample: number;
}

const keyOf = ({ itemId, question, sample }: Wanted) => `${itemId}/${sample}/${question}`;

function givenBy(study: Study, name: string, setId: number) {
  const rater = findRaterNamed(study, name);
  return rater ? answersGivenIn(study, setId, rater.id) : [];
}

export function planAnswers(study: Study, { name, task }: Run<AnswerTask>) {
  const set = getSet(study, task.setId);
  const items = itemsPeopleFirst(study, set.id).filter(({ forPeople }) => forPeople || task.items === 'all');
  const given = new Map(givenBy(study, name, set.id).map((answer) => [keyOf(answer), answer.state]));
  const samples = set.questions.map((question) => samplesOn(question, task));
  function* allWanted(): Generator<Wanted> {
    for (const { id: itemId } of items) {
      for (let sample = 0; sample < Math.max(...samples); sample++) {
        for (const [at, { id: question }] of set.questions.entries())
          if (sample < samples[at]!) yield { itemId, question, sample };
      }
    }
  }
  const counts = { done: 0, unparsed: 0, total: items.length * sumOf(samples, (count) => count) };
  for (const wanted of allWanted()) {
    const state = given.get(keyOf(wanted));
    if (state) counts.done++;
    if (state === 'unparsed') counts.unparsed++;
  }
  return { set, counts, left: allWanted().filter((wanted) => !given.has(keyOf(wanted))) };
}

export function checkAnswerRun(study: Study, run: Run<AnswerTask>): void {
  const { set, counts } = planAnswers(study, run);
  if (counts.total === 0) {
    const lack = run.task.items === 'all' ? 'no items' : 'no items that were drawn or that people have answered';
    throw new UserError('bad-input', `${quoted(set.name)} has ${lack}.`);
  }
  if (run.replies === 0 && givenBy(study, run.name, set.id).length > 0) {
    throw new UserError(
      'conflict',
      `${quoted(set.name)} already has answers by ${quoted(run.name)} that this run did not make. Give the run another name.`,
    );
  }
}

const sameOptions = (a: readonly string[], b: readonly string[]) =>
  a.length === b.length && a.every((option) => b.includes(option));

/** The cards for one answer: one, or a vote's three. The nth that a model is shown has the nth person's order. */
function cardsFor(study: Study, task: AnswerTask, set: ItemSet, { itemId, question, sample }: Wanted) {
  const item = getItem(study, itemId);
  const place = set.questions.findIndex(({ id }) => id === question);
  const asked = set.questions[place]!;
  const orders = isShuffled(asked)
    ? ordersShown(study, itemId, question).map((text) => TextList.parse(JSON.parse(text)))
    : [];
  const ballots = task.vote && isShuffled(asked) ? SHUFFLES_IN_A_VOTE : 1;
  const swap = asksPair(asked) && sample % 2 === 1;
  return Array.from({ length: ballots }, (_, ballot): { face: CardFace; shown: CardQuestion } => {
    const nth = sample * ballots + ballot;
    const face = cardFace(set, item, seededRandom(task.seed, 'model options', item.key, nth), swap);
    const dealt = face.questions[place]!;
    if (dealt.kind !== 'text' && dealt.options.length === 0) {
      throw new UserError(
        'bad-input',
        `Item ${quoted(item.key)} of ${quoted(set.name)} has no options for ${quoted(asked.name)}. Give it some under Questions.`,
      );
    }
    const options = orders.filter((order) => sameOptions(order, dealt.options))[nth] ?? dealt.options;
    return { face, shown: { ...dealt, options } };
  });
}

/** The run's first item, with each question as it would first be asked. */
export function firstCardToAnswer(study: Study, run: Run<AnswerTask>): CardFace | undefined {
  const { set, left } = planAnswers(study, run);
  const [first] = left;
  if (!first) return undefined;
  const cards = set.questions.map(({ id }) => cardsFor(study, run.task, set, { ...first, question: id })[0]!);
  return { ...cards[0]!.face, questions: cards.map(({ shown }) => shown) };
}

interface Ballot extends Reply {
  read: ReadReply;
  shown: CardQuestion;
}

/** As among people, the most votes win and a tie is an abstention. A reply that cannot be read is no vote. */
function outcomeOf(ballots: readonly Ballot[]): ReadReply {
  const votes = ballots.map(({ read }) => read).filter(({ state }) => state !== 'unparsed');
  const [winner, rival] = leadersOf(votes, ({ value }) => value);
  if (!winner) return { state: 'unparsed', value: null };
  return rival ? { state: 'abstained', value: null } : winner;
}

function ballotText({ shown, text, cutOff }: Ballot, index: number): string {
  const order = shown.options.map((option, place) => `${optionLetter(place)}. ${option}`).join('; ');
  return `Shuffle ${index + 1} (${order})${cutOff ? ', cut off' : ''}\n${text}`;
}

async function answer(work: Work<AnswerTask>, set: ItemSet, wanted: Wanted): Promise<void> {
  const { study, run } = work;
  const step = { key: keyOf(wanted) };
  const ballots: Ballot[] = [];
  for (const { face, shown } of cardsFor(study, run.task, set, wanted)) {
    ballots.push({ shown, ...(await ask(work, step, askingOf(run, face, shown), ballots.length)) });
  }
  const { shown, text, cutOff } = ballots[0]!;
  const isVote = ballots.length > 1;
  settle(work, step, () => {
    const key = { ...wanted, raterId: modelRater(study, run.name).id };
    // The same run may be going in another process.
    if (historyOf(study, key).length > 0) return;
    const id = insertAnswer(study, {
      ...NO_ANSWER_DETAILS,
      ...key,
      ...outcomeOf(ballots),
      optionOrder: !isVote && (shown.kind === 'single' || shown.kind === 'multiple') ? shown.options : null,
      toldCredit: /\{\{\s*abstain\s*\}\}/.test(run.task.prompt) ? set.toldCredit : null,
      abstainOffered: shown.allowAbstain,
      raw: isVote ? ballots.map(ballotText).join('\n\n') : text,
      device: 'run',
      sequence: 1,
      source: 'run',
      createdAt: new Date().toISOString(),
    });
    if (id !== null && (isVote || cutOff)) markUnjudgeable(study, id);
  });
}

export function answerSet(work: Work<AnswerTask>): Promise<string[]> {
  const plan = planAnswers(work.study, work.run);
  return workThrough(work, plan, (each, wanted) => answer(each, plan.set, wanted));
}
