import { panelsOf } from '../../../shared/analysis/label-table.ts';
import { unsigned } from '../../../shared/audit/blind.ts';
import {
  type AuditSettings,
  type AuditSource,
  type Case,
  caseOfAnswer,
  caseVerdicts,
} from '../../../shared/audit/source.ts';
import { itemScore, parsedAnswers, scoreMajority } from '../../../shared/baseline/scoresheet.ts';
import { majorityRowName, votersOn } from '../../../shared/baseline/voters.ts';
import { SCORE_FORMAT } from '../../../shared/baseline/words.ts';
import { AUDIT_WORDS } from '../../../shared/benchmarks/fuse/audit-words.ts';
import { MSR } from '../../../shared/benchmarks/fuse/msr.ts';
import { optionLetter } from '../../../shared/models/prompt.ts';
import { TextList, Verdict } from '../../../shared/nouns/answer.ts';
import type { Block, ItemHead } from '../../../shared/nouns/item.ts';
import {
  choiceQuestion,
  optionsFor,
  ownQuestion,
  ownQuestions,
  promptFor,
  type Question,
  UNNAMED_QUESTION,
} from '../../../shared/nouns/question.ts';
import type { Rater } from '../../../shared/nouns/rater.ts';
import type { ItemSet } from '../../../shared/nouns/set.ts';
import { capitalised } from '../../../shared/text.ts';
import { voteUses } from '../../features/results/counting.ts';
import { loadLabelTable } from '../../features/results/label-tables.ts';
import { metricOf } from '../../features/results/metrics.ts';
import { type JudgedReply, listJudgedReplies, replyText } from '../../store/audit-replies.ts';
import { getItem } from '../../store/items.ts';
import { ratersById } from '../../store/raters.ts';
import { listOrdinarySets } from '../../store/sets.ts';
import type { Study } from '../../store/study.ts';

interface Reply extends Case {
  answerId: number;
  writer: Rater;
  sourceItemId: number;
  options: readonly string[];
  gold: string;
  /** The options as the model saw them, where that was recorded. */
  shown: string[] | null;
}

const KEY_PREFIX = 'reply-';

const QUESTION = choiceQuestion({ id: 'commitment', prompt: AUDIT_WORDS.prompt.en });

const neitherOf = ({ options }: Reply) => (options.length > 2 ? AUDIT_WORDS.none.en : AUDIT_WORDS.neither.en);

function sourceOf(study: Study, set: ItemSet, asked: Question, settings: AuditSettings): AuditSource<Reply> {
  const loadTable = () => loadLabelTable(study, { setId: set.id, question: asked.id, option: null }, settings);
  const metric = metricOf(study, set.id, settings.credit);

  function repliesOf(verdicts: readonly JudgedReply[], itemOf: (id: number) => { head: ItemHead; reference?: number }) {
    const raters = ratersById(study);
    const voteUseOf = voteUses(study, { withExcluded: settings.withExcluded, withPilot: settings.withPilot });
    return [...Map.groupBy(verdicts, ({ answerId }) => answerId)].flatMap(([answerId, own]): Reply[] => {
      const { itemId, raterId, sample, length, optionOrder } = own[0]!;
      const writer = raters.get(raterId)!;
      if (writer.kind !== 'model' && voteUseOf(itemId, raterId) === null) return [];
      const { head, reference } = itemOf(itemId);
      const [options, { gold }] = [optionsFor(asked, head), ownQuestion(head, asked.id)];
      // Without the gold, a person's choice could not be turned into a verdict.
      if (gold === null || !options.includes(gold)) return [];
      const shown = optionOrder === null ? null : TextList.parse(JSON.parse(optionOrder));
      const reply = {
        key: `${KEY_PREFIX}${answerId}`,
        ...caseOfAnswer(head, writer, sample),
        shownAnswerId: writer.kind === 'model' ? undefined : answerId,
        verdicts: caseVerdicts(QUESTION.id, own),
        length,
        position: (shown ?? options).indexOf(gold) + 1 || null,
        reference,
      };
      return [{ ...reply, answerId, writer, sourceItemId: itemId, options, gold, shown }];
    });
  }

  function cases(): Reply[] {
    const verdicts = listJudgedReplies(study, set.id, asked.id);
    if (verdicts.length === 0) return [];
    const table = loadTable();
    const people = scoreMajority(table, panelsOf(table)[0] ?? 'human', settings.rule);
    const referenceAt = (place: number) =>
      parsedAnswers(people, place) > 0 ? 100 * itemScore(people, place, metric) : undefined;
    const items = new Map(table.items.map(({ head }, place) => [head.id, { head, reference: referenceAt(place) }]));
    return repliesOf(verdicts, (id) => items.get(id)!);
  }

  function casesWithKeys(keys: readonly string[]): Reply[] {
    const answerIds = keys.map((key) => Number(key.slice(KEY_PREFIX.length)));
    return repliesOf(listJudgedReplies(study, set.id, asked.id, answerIds), (id) => ({ head: getItem(study, id) }));
  }

  function show(reply: Reply) {
    const question = promptFor(asked, getItem(study, reply.sourceItemId));
    // A reply may name an option by its letter or its number.
    const facts = reply.shown?.map((value, place) => ({
      label: `${optionLetter(place)} (${place + 1})`,
      value,
    }));
    const blocks: Block[] = [];
    if (question) blocks.push({ kind: 'prose', heading: AUDIT_WORDS.question.en, text: question });
    if (facts) blocks.push({ kind: 'facts', heading: AUDIT_WORDS.options.en, facts });
    const { writer, answerId } = reply;
    // The draw hides models' names.
    const text =
      writer.kind === 'model' ? replyText(study, answerId) : unsigned(replyText(study, answerId), writer.name);
    blocks.push({ kind: 'prose', heading: AUDIT_WORDS.reply.en, text });
    return { blocks, questions: ownQuestions([[QUESTION.id, { options: [...reply.options, neitherOf(reply)] }]]) };
  }

  const { abstained, wrong } = metric.earns;
  const earns = (label: string) => 100 * (label === 'correct' ? 1 : label === 'incorrect' ? wrong : abstained);
  const name = metric.id === MSR ? `MSR at d = ${abstained}` : capitalised(metric.name);
  return {
    // Released audits are stored under the shorter id.
    id: `replies/${set.id}${asked.id === UNNAMED_QUESTION ? '' : `/${asked.id}`}`,
    title: `Verdicts on replies in “${set.name}”${set.questions.length > 1 ? `, ${asked.name}` : ''}`,
    description:
      'Correct, Incorrect or Not Attempted. People say which option a reply commits to, and never see the gold.',
    instructions: AUDIT_WORDS.instructions.en,
    dimensions: [
      {
        question: QUESTION,
        labels: Verdict.options,
        values: null,
        scores: [{ name, earns, format: SCORE_FORMAT }],
      },
    ],
    cases,
    casesWithKeys,
    show,
    interpret: (reply, choice): Verdict =>
      choice === reply.gold ? 'correct' : reply.options.includes(choice) ? 'incorrect' : 'not attempted',
    referenceName() {
      const table = loadTable();
      const [panel = 'human'] = panelsOf(table);
      const name = majorityRowName(panel, votersOn(table, panel, [...table.items.keys()]));
      return `the ${name.toLowerCase()}`;
    },
    positionOf: 'the right option',
  };
}

/** The judge of free-text replies, on each question that asks for one choice. */
export const fuseAudits = (study: Study, settings: AuditSettings): AuditSource[] =>
  listOrdinarySets(study).flatMap((set) =>
    set.questions.filter(({ kind }) => kind === 'single').map((asked) => sourceOf(study, set, asked, settings)),
  );
