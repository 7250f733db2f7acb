import { Refusal } from '../../../shared/errors.ts';
import { type ScaleRange, statedLevel } from '../../../shared/import-settings.ts';
import { asksPair } from '../../../shared/nouns/pair.ts';
import { hasWholeSteps, levelOf, optionsFor, type Question } from '../../../shared/nouns/question.ts';
import { oncePer } from '../../../shared/once.ts';
import { matchOption } from '../../../shared/tables/labels.ts';
import { parseNumber } from '../../../shared/tables/table.ts';
import { quoted, quotedList } from '../../../shared/text.ts';
import type { AskedItem } from './draft-rows.ts';
import { closeOptions } from './options-seen.ts';
import type { FilePlan } from './plan.ts';

/** The questions that a file's `--scale` or `--order` has been applied to. */
const settled = oncePer<FilePlan, Set<Question>>(() => new Set());

const isBetween = (value: number, { min, max }: ScaleRange) => value >= min && value <= max;

/** The question is changed in place, since the rows planned so far refer to it. */
function makeScale(plan: FilePlan, item: AskedItem, question: Question, range: ScaleRange): void {
  const { level } = plan.settings;
  if (question.kind === 'scale') {
    const wider = { min: Math.min(question.min, range.min), max: Math.max(question.max, range.max) };
    Object.assign(question, wider, level && { level }, !hasWholeSteps(wider) && { continuous: true });
    return;
  }
  const options = optionsFor(question, item);
  const values = options.map(parseNumber);
  if (question.kind !== 'single' || (values.length > 0 && !values.some(Number.isFinite))) {
    plan.warn(`the question ${quoted(question.name)} is not answered in numbers, so it does not become a scale`);
    return;
  }
  const outside = options.filter((_, at) => !isBetween(values[at]!, range));
  if (outside.length > 0) {
    throw new Refusal(
      `the question ${quoted(question.name)} has the labels ${quotedList(outside)}, which are not on the scale. Widen --scale, or undo the import that brought them.`,
    );
  }
  for (const field of ['options', 'ordered']) Reflect.deleteProperty(question, field);
  const isContinuous = !hasWholeSteps(range) || !values.every(Number.isInteger);
  const scale = { kind: 'scale', ...range, anchors: '', level: statedLevel(plan.settings) };
  Object.assign(question, scale, isContinuous && { continuous: true });
}

function putInOrder({ settings: { level } }: FilePlan, question: Question, order: readonly string[]): void {
  if (question.kind !== 'single') return;
  const unlisted = question.options.filter((option) => matchOption(option, order) === undefined);
  if (unlisted.length > 0)
    throw new Refusal(
      `the question ${quoted(question.name)} has the labels ${quotedList(unlisted)}. Add them to --order.`,
    );
  question.options = order.map((label) => matchOption(label, question.options) ?? label);
  if (level) Object.assign(question, { ordered: level !== 'nominal', level });
  closeOptions(question);
}

/** Gives a question the file's scale or order, before `label` is read on it. A question that the owner confirmed stays. */
export function applyScale(plan: FilePlan, item: AskedItem, question: Question, label: string): void {
  const { scale, order, level, replaceEdits } = plan.settings;
  if ((!scale && !order) || asksPair(question)) return;
  const mayChange = item.set.content.optionsOpen || replaceEdits;
  if (!settled(plan).has(question)) {
    const before = JSON.stringify(question);
    if (!mayChange) {
      if (
        scale
          ? question.kind !== 'scale' || (level && level !== levelOf(question))
          : level && level !== levelOf(question)
      )
        plan.noteKeptEdit(
          `kept the question ${quoted(question.name)} as you confirmed it, with ${levelOf(question)} labels`,
        );
    } else if (scale) makeScale(plan, item, question, scale);
    else if (order) putInOrder(plan, question, order);
    settled(plan).add(question);
    if (JSON.stringify(question) !== before) plan.draft.noteSetChanged(plan, item.set);
  }
  if (!mayChange || !scale || question.kind !== 'scale' || question.continuous) return;
  const value = parseNumber(label);
  if (Number.isInteger(value) || !isBetween(value, scale)) return;
  question.continuous = true;
  plan.draft.noteSetChanged(plan, item.set);
}
