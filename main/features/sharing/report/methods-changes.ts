import { questionsEverAsked } from '../../../../shared/nouns/set.ts';
import { resultTable } from '../../../../shared/tables/result-table.ts';
import { andList, formatCount, plural, quoted } from '../../../../shared/text.ts';
import {
  amendmentsBeyondPiloting,
  amendmentsSinceLabelling,
  type RecordedAmendment,
} from '../../../store/amendments.ts';
import { listSets } from '../../../store/sets.ts';
import type { Study } from '../../../store/study.ts';
import { countItems } from '../../../store/summaries.ts';
import { type Topic, when } from './methods-topic.ts';

const MOST_ROWS = 200;
const LONGEST_QUOTE = 200;

function describeChange({ kind, before, after, note }: RecordedAmendment): string {
  const [was, now] = [before, after].map((text) => (text ? quoted(text, LONGEST_QUOTE) : 'none'));
  const words: Record<typeof kind, string> = {
    retired: 'Retired.',
    restored: 'Brought back.',
    deleted: 'Deleted, with no answers:',
    'new item': `Added in place of ${was}.`,
    text: 'Text edited.',
    wording: before ? `Reworded from ${was} to ${now}, and kept its answers.` : `Given the wording ${now}.`,
    spelling: `The option ${was} became ${now}, and kept its answers.`,
    options: `Options changed from ${before || 'none'} to ${after || 'none'}.`,
    gold: `Gold changed from ${was} to ${now}.`,
    instructions: 'Instructions edited.',
    'new question': 'Question added.',
    'replaced question': `Replaced by another question, ${now}. Earlier answers do not count for that.`,
    other: '',
    logged: '',
  };
  return `${words[kind]} ${note}`.trim();
}

/** What was changed once labelling had begun, earliest first. */
export function listLateChanges(study: Study) {
  const sets = new Map(listSets(study, { withRetired: true }).map((set) => [set.id, set]));
  return amendmentsSinceLabelling(study).map((amendment) => {
    const set = sets.get(amendment.setId ?? 0);
    return {
      at: amendment.at,
      kind: amendment.kind,
      set: set?.name ?? null,
      item: amendment.itemKey,
      question: (set && questionsEverAsked(set).find(({ id }) => id === amendment.question)?.name) ?? null,
      change: describeChange(amendment),
      answers: amendment.answers,
    };
  });
}

function retiredParts(study: Study): string[] {
  const active = new Set(listSets(study).map(({ id }) => id));
  return listSets(study, { withRetired: true }).flatMap(({ id, name, retiredQuestions = [] }) => {
    if (!active.has(id)) return `the set ${name}`;
    const items = countItems(study, id, { withRetired: true }) - countItems(study, id);
    return [
      ...when(items, `${plural(items, 'item')} of ${name}`),
      ...when(retiredQuestions.length, `${plural(retiredQuestions.length, 'question')} of ${name}`),
    ];
  });
}

export function changesTopic(study: Study, changes: ReturnType<typeof listLateChanges>): Topic {
  const retired = retiredParts(study);
  const late = amendmentsBeyondPiloting(study).length;
  const piloted = changes.length - late;
  const title = 'Changes after labelling began';
  const note =
    changes.length > MOST_ROWS ? `The first ${formatCount(MOST_ROWS)}. The report’s JSON has them all.` : undefined;
  const table = resultTable({ title, note, textColumns: 3 }, changes.slice(0, MOST_ROWS), [
    ['Date', ({ at }) => at.slice(0, 10)],
    ['Where', ({ set, item, question }) => [set, item, question].filter((part) => part !== null).join(', ')],
    ['Change', ({ change }) => change],
    ['Answers by then', ({ answers }) => answers],
  ]);
  return {
    title: 'Corrections',
    facts: [
      ...when(
        retired.length,
        `Retired, and left out of every result for people and models alike: ${andList(retired)}.`,
      ),
      ...when(piloted, `${plural(piloted, 'change was', 'changes were')} made in piloting, before the main round.`),
      ...when(late, `${plural(late, 'change was', 'changes were')} made after labelling began.`),
    ],
    tables: changes.length > 0 ? [table] : [],
  };
}
