import { z } from 'zod';
import { ReplyRule } from '../../../shared/models/reply-rule.ts';
import { ABSTAIN_LABEL } from '../../../shared/nouns/answer.ts';
import { optionsFor } from '../../../shared/nouns/question.ts';
import { compareNaturally } from '../../../shared/text.ts';
import { replyText } from '../../store/audit-replies.ts';
import { countModelAnswers, groupUnparsed } from '../../store/model-replies.ts';
import { listReplyRules } from '../../store/reply-rules.ts';
import { listSets } from '../../store/sets.ts';
import { Id, NoInput, readingJob, writingJob } from '../procedure.ts';
import { applyRule, loadUnparsed, settleReplies, undoReplyRule } from './settle-replies.ts';

const MOST_TEXTS = 100;
const MOST_OPTIONS = 50;
const MOST_EXAMPLES = 8;
const EXCERPT_END = 150;

const RepliesWanted = z.object({ setId: Id, question: z.string(), raterId: Id.nullable() });
const RuleInScope = z.object({ scope: RepliesWanted, rule: ReplyRule });

/** An answer stands at the start of a reply or at its end, so the middle is what is left out. */
const excerptOf = (text: string) =>
  text.length > 2 * EXCERPT_END + 20 ? `${text.slice(0, EXCERPT_END)} […] ${text.slice(-EXCERPT_END)}` : text;

const byFrequency = (values: readonly string[]) =>
  Array.from(
    Map.groupBy(values, (value) => value),
    ([value, { length }]) => ({ value, count: length }),
  ).sort((a, b) => b.count - a.count);

/** Nothing here says whether a reading would be right, so that the score cannot sway the owner. */
export const replyProcedures = {
  listModelAnswers: readingJob(NoInput, ({ study }) => {
    const sets = new Map(listSets(study).map((set) => [set.id, set]));
    const counts = countModelAnswers(study).map((row) => {
      const { name, questions } = sets.get(row.setId)!;
      const asked = questions.find(({ id }) => id === row.question)?.name ?? row.question;
      return { ...row, setName: name, title: questions.length > 1 ? `${name}: ${asked}` : name };
    });
    counts.sort((a, b) => compareNaturally(a.model, b.model) || compareNaturally(a.title, b.title));
    return { counts, rules: listReplyRules(study) };
  }),

  listUnparsedReplies: readingJob(RepliesWanted, ({ study }, scope) => {
    const { total, groups } = groupUnparsed(study, scope, MOST_TEXTS);
    const texts = groups.map((group) => ({ ...group, excerpt: excerptOf(replyText(study, group.answerId).trim()) }));
    return { total, texts };
  }),

  /** What some unparsed replies could be taken as, and their whole text if they share one. */
  describeUnparsedReplies: readingJob(
    z.object({ scope: RepliesWanted, sameAs: Id.nullable() }),
    ({ study }, { scope, sameAs }) => {
      const { question, replies } = loadUnparsed(study, scope, sameAs);
      const lists = replies.map(({ item }) => optionsFor(question, item));
      const mostOptions = lists.reduce((most, { length }) => Math.max(most, length), 0);
      const [first] = sameAs === null ? [] : replies;
      return {
        example: first
          ? {
              text: first.text,
              item: first.item.key,
              shown: first.optionOrder ?? lists[0]!.slice(0, MOST_OPTIONS),
              isWhole: first.isWhole,
            }
          : null,
        options: byFrequency(lists.flat())
          .slice(0, MOST_OPTIONS)
          .map(({ value }) => value),
        letters: question.kind === 'scale' ? 0 : Math.min(mostOptions, MOST_OPTIONS),
      };
    },
  ),

  previewReplyRule: readingJob(RuleInScope, ({ study }, { scope, rule }) => {
    const { readings, settled } = applyRule(study, scope, rule);
    const step = Math.ceil(settled.length / MOST_EXAMPLES);
    const examples = settled
      .filter((_, at) => at % step === 0)
      .map(({ item, model, text, read }) => ({
        item: item.key,
        model,
        excerpt: excerptOf(text),
        label: read.value ?? ABSTAIN_LABEL,
      }));
    return { matched: readings.length, settled: settled.length, examples };
  }),

  settleReplies: writingJob(RuleInScope, ({ study }, { scope, rule }) => settleReplies(study, scope, rule)),
  undoReplyRule: writingJob(z.object({ id: Id }), ({ study }, { id }) => undoReplyRule(study, id)),
};
