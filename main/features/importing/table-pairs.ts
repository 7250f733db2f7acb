import { asksPair } from '../../../shared/nouns/pair.ts';
import type { Block, PairText } from '../../../shared/nouns/item.ts';
import type { Question } from '../../../shared/nouns/question.ts';
import { transcriptOf } from '../../../shared/tables/events.ts';
import { distinctLabels, matchOption, recoded } from '../../../shared/tables/labels.ts';
import type { MappedTable } from '../../../shared/tables/mapped-table.ts';
import { pairOptionsOf } from '../../../shared/tables/pair-labels.ts';
import { ANSWER_ROLES } from '../../../shared/tables/roles.ts';
import { cellText, cellValue, hasKeys, type Row, Unclear } from '../../../shared/tables/table.ts';
import { Refusal } from '../../../shared/errors.ts';
import { compareNaturally, quotedList } from '../../../shared/text.ts';
import type { DraftSet } from './draft-rows.ts';
import type { FilePlan } from './plan.ts';
import { askAsPair, HOW_TO_SAY, placeOfWriter } from './put-pair.ts';

const isMessage = (entry: unknown) => hasKeys(entry, 'role', 'content');

/** A text that merely holds JSON stays as it was written, unless that is a list of chat messages. */
function pairTextOf(cell: unknown): PairText {
  const value = cellValue(cell);
  const isConversation = Array.isArray(value) && value.length > 0 && (value === cell || value.every(isMessage));
  const turns = isConversation ? transcriptOf(value) : null;
  return turns ? turns.flatMap((block) => ('lines' in block ? block.lines : [])) : cellText(cell);
}

export function pairBlocks(mapped: MappedTable, row: Row): Block[] {
  if (!mapped.has('first')) return [];
  return [{ kind: 'pair', texts: [pairTextOf(mapped.cell(row, 'first')), pairTextOf(mapped.cell(row, 'second'))] }];
}

/** One question's labels, other than the names of a row's own writers. */
function labelsSeen(plan: FilePlan, columns: MappedTable) {
  const [firm, ofModels] = [new Set([...plan.settings.options, plan.settings.gold]), new Set<string>()];
  for (const row of columns.rows()) {
    try {
      const writers = columns.writers(row).map(([, name]) => name);
      for (const { kind, text } of [{ kind: null, text: columns.text(row, 'gold') }, ...columns.labels(row)]) {
        const label = recoded(plan, text).trim();
        if (placeOfWriter(label, writers) < 0 && !columns.isMissingNumber(row, label))
          (kind === 'model' ? ofModels : firm).add(label);
      }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error; // The row is refused in its turn.
    }
  }
  return { firm: distinctLabels([...firm]), ofModels: distinctLabels([...ofModels]) };
}

/** Makes the questions of a table of pairs ask which text wins, where their labels say or the owner does. */
export function askPairs(
  plan: FilePlan,
  set: DraftSet,
  byQuestion: ReadonlyMap<string, MappedTable>,
  questionCalled: (name: string) => Question,
): void {
  const { pair: stated, scale, order } = plan.settings;
  const asked = [...byQuestion].filter(([, columns]) => byQuestion.size === 1 || columns.has('gold', ...ANSWER_ROLES));
  const mayAsk = stated !== undefined || (!scale && !order);
  const doubtful: string[] = [];
  for (const [name, columns] of mayAsk ? asked : []) {
    if (columns.has('options', 'option') || asksPair(questionCalled(name))) continue;
    const { firm, ofModels } = labelsSeen(plan, columns);
    const headers = [columns.at.first, columns.at.second].map((column) => columns.header(column));
    const isStated = stated && (asked.length === 1 || firm.every((label) => matchOption(label, stated)));
    const labels = isStated ? stated : pairOptionsOf(firm, ofModels, headers);
    if (labels) askAsPair(plan, set, questionCalled(name), labels);
    else doubtful.push(...firm, ...ofModels);
  }
  const { questions, optionsOpen } = set.content;
  const isUndefined = optionsOpen && questions.every((each) => each.kind === 'single' && each.options.length === 0);
  if (doubtful.length > 0 && isUndefined) {
    throw new Unclear(
      `${plan.name}: it is not plain which text the labels ${quotedList(distinctLabels(doubtful).sort(compareNaturally))} choose. ${HOW_TO_SAY} If they are ratings or other labels, declare them (--scale or --order).`,
      null,
    );
  }
  if (!questions.some(asksPair))
    plan.warnOnce('no question asks which text wins, so every rater gets the two texts in the file’s order');
  else if (!questions.every(asksPair))
    plan.warnOnce('the two texts change places between raters, so the other questions must not name one by its place');
}
