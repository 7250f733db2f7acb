import { Refusal } from '../../../shared/errors.ts';
import { orderShown } from '../../../shared/models/order-shown.ts';
import { type ReadReply, readReply } from '../../../shared/models/read-reply.ts';
import { ABSTAIN_LABEL, type AnswerRow } from '../../../shared/nouns/answer.ts';
import { asksPair } from '../../../shared/nouns/pair.ts';
import { defaultQuestion, optionsFor, ownQuestions, type Question } from '../../../shared/nouns/question.ts';
import { formerSpellings, mapLabels } from '../../../shared/respelling.ts';
import { decoded, placeOfLetter } from '../../../shared/tables/coded.ts';
import { distinctLabels, isRewordedAbstention, matchOption, recoded } from '../../../shared/tables/labels.ts';
import { quoted, quotedList } from '../../../shared/text.ts';
import type { IncomingAnswer } from './draft-rows.ts';
import { optionNow } from './former-spellings.ts';
import { takesNewOptions } from './options-seen.ts';
import type { FilePlan } from './plan.ts';
import { HOW_TO_SAY, inPairTerms } from './put-pair.ts';
import { readLabel } from './read-label.ts';

export type Reply = Pick<AnswerRow, 'state' | 'value' | 'raw'>;

/** More labels than this are free answers, and a reply is matched to them only whole. */
const MOST_LABELS_SOUGHT = 200;

const optionlessAtStart = new WeakMap<Question, FilePlan | null>();

/** A model's label defines an option only where nothing else had: otherwise its stray replies would become options. */
function mayDefineOption(plan: FilePlan, { item, question, rater }: IncomingAnswer): boolean {
  if (question.kind !== 'single' || !takesNewOptions(item.set, question, item)) return false;
  if (rater.kind !== 'model') return true;
  if (!optionlessAtStart.has(question)) optionlessAtStart.set(question, question.options.length === 0 ? plan : null);
  return optionlessAtStart.get(question) === plan;
}

function remedyFor(question: Question, label: string): string {
  const remedy = 'Correct it, or recode it (--recode FROM=TO).';
  if (asksPair(question)) return `${remedy} ${HOW_TO_SAY}`;
  if (!/^-?[\d.]+$/.test(label)) return remedy;
  if (question.kind === 'scale') return `${remedy} If it is a rating, give a --scale that holds it.`;
  return `${remedy} If it is an option's position, add --coded from-0 or --coded from-1.`;
}

/** The option that a label names by its letter or number, or else the label. Options gathered from labels have no order. */
function byPosition(plan: FilePlan, { item, question, details, wasOffered }: IncomingAnswer, label: string): string {
  const { coded, order } = plan.settings;
  if (question.kind !== 'single' || label === '' || wasOffered || (!coded && placeOfLetter(label) < 0)) return label;
  if (!coded && asksPair(question)) return label;
  const isDeclared = !item.set.content.optionsOpen || order !== undefined;
  const placed = orderShown(question, item, details?.optionOrder ?? null) ?? (isDeclared ? question.options : []);
  if (coded && placed.length === 0)
    throw new Refusal(
      `the label ${quoted(label)} is coded, and the item has no options. Map them, or list them in --order.`,
    );
  const option = decoded(label, placed, coded);
  if (!coded && option !== label) plan.warnOnce('a label that is a letter is read as the option of that letter');
  return option;
}

/**
 * Where the labels seen become the options, a later row's gold is one already. Otherwise the first replies would be read
 * only when they were right.
 */
function parseReply(plan: FilePlan, { item, question, details }: IncomingAnswer, text: string): ReadReply {
  const order = orderShown(question, item, details?.optionOrder ?? null);
  let options = order ?? optionsFor(question, item);
  if (!order && takesNewOptions(item.set, question, item)) {
    const golds = question === defaultQuestion(item.set.content) ? plan.listGolds() : [];
    if (Math.max(options.length, golds.length) > MOST_LABELS_SOUGHT) {
      const value = matchOption(text, golds);
      return value === undefined ? { state: 'unparsed', value: null } : { state: 'answered', value };
    }
    options = distinctLabels([...options, ...golds]);
  }
  const asked = { kind: question.kind, allowAbstain: true, pair: asksPair(question) };
  const readAmong = (spellings: string[]) =>
    readReply(text, { ...asked, options: spellings }, { lettered: order !== null });
  const read = readAmong(options);
  const respellings = read.state === 'unparsed' ? plan.draft.respellingsOf(item, question.id) : [];
  if (respellings.length === 0) return read;
  // The model may have been shown the options before they were corrected.
  const former = formerSpellings(options, respellings);
  const earlier = readAmong(
    options.map((option) => former.keys().find((from) => former.get(from) === option) ?? option),
  );
  if (earlier.state !== 'answered') return earlier;
  return { ...earlier, value: mapLabels(question, earlier.value, (label) => former.get(label) ?? label) };
}

/** As `readLabel`, and takes an option's earlier spellings for it. */
function readAnySpelling(plan: FilePlan, { item, question }: IncomingAnswer, label: string) {
  const respellings = plan.draft.respellingsOf(item, question.id);
  if (respellings.length === 0) return readLabel(item, question, label);
  const options = optionsFor(question, item);
  const spellings = [...options, ...formerSpellings(options, respellings).keys()];
  const read = readLabel(
    { ...item, questions: ownQuestions([[question.id, { options: spellings }]]) },
    question,
    label,
  );
  if (!read?.value) return read;
  return { ...read, value: mapLabels(question, read.value, (each) => optionNow(plan, each, options, respellings)) };
}

/** The reply that a row gives; null if it gives none, as when it holds only a verdict. */
export function replyOf(plan: FilePlan, incoming: IncomingAnswer): Reply | null {
  const { item, question, rater, judged, state } = incoming;
  const raw = incoming.response || null;
  if (state) return { state, value: null, raw };
  const given = incoming.label.trim() === '' ? '' : incoming.label;
  const label = question.kind === 'text' ? given : byPosition(plan, incoming, recoded(plan, given).trim());
  if (label === '' && raw === null) return null;
  if (label === '' && judged) return { state: 'unparsed', value: null, raw };

  const response = recoded(plan, incoming.response).trim();
  const written = label || (plan.settings.coded ? byPosition(plan, incoming, response) : response);
  // A reply names a pair's texts by the places that it was shown them in.
  const isAsShown = label === '' && asksPair(question) && Boolean(incoming.details?.optionOrder);
  const text = isAsShown ? written : inPairTerms(plan, item.set, question, item, written);
  const read = isAsShown ? null : readAnySpelling(plan, incoming, text);
  if (read?.value && label !== '' && question.kind === 'single') plan.noteSpelling(text, read.value);
  if (read?.state === 'abstained' && isRewordedAbstention(label)) {
    if (incoming.wasOffered && mayDefineOption(plan, incoming)) return { state: 'answered', value: label, raw };
    plan.noteSpelling(label, ABSTAIN_LABEL);
  }
  if (read) return { state: read.state, value: read.value, raw };
  if (label !== '' && mayDefineOption(plan, incoming)) return { state: 'answered', value: label, raw };
  const options = optionsFor(question, item);
  if (rater.kind !== 'model' && (label !== '' || !incoming.isKindGiven)) {
    if (label !== '') plan.noteStrayLabel(label, options);
    throw new Refusal(
      `the label ${quoted(text)} is not one of the options (${quotedList(options)}). It is from ${quoted(rater.name)}. ${remedyFor(question, label)}`,
    );
  }
  const parsed = parseReply(plan, incoming, text);
  if (label !== '' && parsed.state === 'unparsed') plan.noteStrayLabel(label, options);
  if (parsed.state === 'unparsed' && asksPair(question) && /^\d$/.test(label))
    plan.warnOnce(`some labels are numbers that name neither text. ${HOW_TO_SAY}`);
  return { ...parsed, raw: raw ?? label };
}
