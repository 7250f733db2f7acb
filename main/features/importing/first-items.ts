import { TextList } from '../../../shared/nouns/answer.ts';
import type { ItemContent } from '../../../shared/nouns/item.ts';
import { ownersTextNames } from '../../../shared/nouns/pair.ts';
import { optionsFor, ownQuestion, promptFor, type Question } from '../../../shared/nouns/question.ts';
import type { DraftItem, IncomingAnswer } from './draft-rows.ts';

const MOST_ITEMS = 5;
const MOST_ANSWERS = 60;
const MOST_OPTIONS = 101;
const LONGEST_REPLY = 300;

type Given = { state: string; value: string | null } | null;

interface Noted {
  /** As the file has it, where the file has more of it than an id. */
  content?: ItemContent;
  answers: { incoming: IncomingAnswer; given: Given }[];
  answerCount: number;
}

function shownAnswer({ kind }: Question, { incoming, given }: Noted['answers'][number]) {
  const { rater, response, label, judged } = incoming;
  const reply = (response || label).trim();
  const value = given?.value ?? null;
  return {
    rater: rater.name,
    kind: rater.kind,
    state: given?.state ?? 'unparsed',
    labels: value === null ? [] : kind === 'multiple' ? TextList.parse(JSON.parse(value)) : [value],
    reply: reply.length > LONGEST_REPLY ? `${reply.slice(0, LONGEST_REPLY)}…` : reply,
    judged: judged ? { judge: judged.judge.name, verdict: judged.verdict } : null,
  };
}

/** The first items that a file holds or answers, kept while it is planned so that the preview can show them. */
export class FirstItems {
  readonly #noted = new Map<DraftItem, Noted>();

  #entryFor(item: DraftItem): Noted | undefined {
    if (this.#noted.size < MOST_ITEMS && !this.#noted.has(item)) this.#noted.set(item, { answers: [], answerCount: 0 });
    return this.#noted.get(item);
  }

  noteItem(item: DraftItem, content: ItemContent): void {
    const entry = this.#entryFor(item);
    if (entry) entry.content = content;
  }

  noteAnswer(incoming: IncomingAnswer, given: Given): void {
    const entry = this.#entryFor(incoming.item);
    if (entry && entry.answerCount++ < MOST_ANSWERS) entry.answers.push({ incoming, given });
  }

  /** Ask once the import is planned, since later rows may add options and questions. */
  show(contentOf: (item: DraftItem) => ItemContent) {
    return Array.from(this.#noted, ([item, { content = contentOf(item), answers, answerCount }]) => ({
      key: content.key,
      set: item.set.content.name,
      blocks: content.blocks,
      markdown: item.set.content.markdown,
      textNames: ownersTextNames(item.set.content, content),
      unshownAnswers: answerCount - answers.length,
      questions: item.set.content.questions.map((question) => ({
        name: question.name,
        kind: question.kind,
        prompt: promptFor(question, content),
        options: optionsFor(question, content).slice(0, MOST_OPTIONS),
        gold: ownQuestion(content, question.id).gold,
        answers: answers
          .filter(({ incoming }) => incoming.question.id === question.id)
          .map((answer) => shownAnswer(question, answer)),
      })),
    }));
  }
}
