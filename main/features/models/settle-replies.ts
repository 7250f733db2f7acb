import { joinLabels } from '../../../shared/cards.ts';
import { UserError } from '../../../shared/errors.ts';
import { orderShown } from '../../../shared/models/order-shown.ts';
import { type ReadReply, readReply } from '../../../shared/models/read-reply.ts';
import { describeRule, type Meaning, type ReplyRule } from '../../../shared/models/reply-rule.ts';
import { withoutReasoning } from '../../../shared/models/reply-text.ts';
import type { ItemHead } from '../../../shared/nouns/item.ts';
import { asksPair } from '../../../shared/nouns/pair.ts';
import { optionsFor, type Question } from '../../../shared/nouns/question.ts';
import { matchOption } from '../../../shared/tables/labels.ts';
import { plural, quoted } from '../../../shared/text.ts';
import { listItemHeads } from '../../store/items.ts';
import { listUnparsed, type UnparsedReply, type UnparsedScope } from '../../store/model-replies.ts';
import { logChange } from '../../store/owner-log.ts';
import { getRater } from '../../store/raters.ts';
import { answersSettledBy, insertReplyRule, rereadAnswer } from '../../store/reply-rules.ts';
import { getSet } from '../../store/sets.ts';
import type { Study } from '../../store/study.ts';
import { lastMatches } from './match-pattern.ts';

const UNPARSED: ReadReply = { state: 'unparsed', value: null };

type ReplyOnItem = UnparsedReply & { item: ItemHead };

/** The unparsed replies in scope, each with its item. */
export function loadUnparsed(study: Study, scope: UnparsedScope, sameAs: number | null) {
  const set = getSet(study, scope.setId);
  const question = set.questions.find(({ id }) => id === scope.question);
  if (!question) throw new UserError('not-found', 'That question is not in this set.');
  const items = new Map(listItemHeads(study, set.id).map((head) => [head.id, head]));
  const replies = listUnparsed(study, scope, sameAs).map((reply) => ({ ...reply, item: items.get(reply.itemId)! }));
  return { set, question, replies };
}

function meant(meaning: Meaning, question: Question, reply: ReplyOnItem, words: string): ReadReply {
  const options = optionsFor(question, reply.item);
  // A vote shows its options in three orders, and records none.
  const isVote = !reply.isWhole && reply.optionOrder === null;
  const order = isVote ? null : orderShown(question, reply.item, reply.optionOrder);
  if (meaning.kind === 'abstained') return { state: 'abstained', value: null };
  if (meaning.kind === 'parsed') {
    const asked = { kind: question.kind, options: order ?? options, allowAbstain: true, pair: asksPair(question) };
    return readReply(words, asked, { lettered: order !== null });
  }
  // Where no order was recorded, the owner's word that a letter is meant vouches for the declared one.
  const lettered = isVote || reply.optionOrder ? order : options;
  const option = meaning.kind === 'letter' ? lettered?.[meaning.place] : matchOption(meaning.option, options);
  if (option === undefined) return UNPARSED;
  return { state: 'answered', value: question.kind === 'multiple' ? joinLabels([option]) : option };
}

/** What a rule would make of each reply that it applies to. Some may stay unparsed, as when an item lacks the option. */
export function applyRule(study: Study, scope: UnparsedScope, { sameAs, pattern, meaning }: ReplyRule) {
  if (sameAs === null && pattern === '' && meaning.kind !== 'parsed')
    throw new UserError('bad-input', 'Give a pattern, to say which replies mean this.');
  const { replies, ...asked } = study.snapshot(() => loadUnparsed(study, scope, sameAs));
  // Part of a reply may say what the whole would not, so one that was cut off is settled only by someone who has read it.
  const eligible = sameAs === null ? replies.filter(({ isWhole }) => isWhole) : replies;
  const texts = eligible.map(({ text }) => withoutReasoning(text));
  const matches = pattern === '' ? texts : lastMatches(pattern, texts);
  const readings = eligible.flatMap((reply, at) => {
    const words = matches[at] ?? null;
    return words === null ? [] : [{ ...reply, read: meant(meaning, asked.question, reply, words) }];
  });
  return { ...asked, readings, settled: readings.filter(({ read }) => read.state !== 'unparsed') };
}

/** Returns how many replies were settled. */
export function settleReplies(study: Study, scope: UnparsedScope, rule: ReplyRule): number {
  const { set, question, settled } = applyRule(study, scope, rule);
  const whose =
    (scope.raterId === null ? '' : ` by ${getRater(study, scope.raterId).name}`) +
    (set.questions.length > 1 ? ` to ${quoted(question.name)}` : '');
  const description = describeRule(rule, settled[0]?.text ?? '', whose);
  return study.write(() => {
    const ruleId = insertReplyRule(study, description);
    const { length } = settled.filter(({ answerId, read }) => rereadAnswer(study, answerId, read, ruleId));
    if (length === 0) throw new UserError('conflict', 'This settles no reply. They may have been settled already.');
    logChange(study, `Settled ${plural(length, 'reply', 'replies')} in ${quoted(set.name)}. ${description}`);
    return length;
  });
}

export function undoReplyRule(study: Study, ruleId: number): void {
  study.write(() => {
    const answerIds = answersSettledBy(study, ruleId);
    if (answerIds.length === 0) throw new UserError('not-found', 'That has been undone already.');
    for (const answerId of answerIds) rereadAnswer(study, answerId, UNPARSED, null);
    logChange(study, `Made ${plural(answerIds.length, 'settled reply', 'settled replies')} unparsed again`);
  });
}
