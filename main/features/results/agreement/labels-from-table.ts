import { type LabelProblem, LabelRows } from '../../../../shared/analysis/label-rows.ts';
import type { LabelTable } from '../../../../shared/analysis/label-table.ts';
import { votesOn } from '../../../../shared/audit/sheet.ts';
import { UserError } from '../../../../shared/errors.ts';
import { statedLevel, type TableSettings } from '../../../../shared/import-settings.ts';
import { hasWholeSteps, levelOf, Question, stepsOf } from '../../../../shared/nouns/question.ts';
import type { Rater } from '../../../../shared/nouns/rater.ts';
import type { Level } from '../../../../shared/statistics/alpha.ts';
import { decoded } from '../../../../shared/tables/coded.ts';
import { meansAbstained } from '../../../../shared/tables/labels.ts';
import { mapColumns } from '../../../../shared/tables/mapping.ts';
import { withRowPerAnswer } from '../../../../shared/tables/raters-in-rows.ts';
import * as ratings from '../../../../shared/tables/ratings.ts';
import { refuseSeparateLabels } from '../../../../shared/tables/separate-labels.ts';
import { shapeTable } from '../../../../shared/tables/shape.ts';
import { cellValue, namedNotes, parseNumber, placeOf, type Table } from '../../../../shared/tables/table.ts';
import { quoted } from '../../../../shared/text.ts';
import { readChosenLists } from './chosen-lists.ts';

export type LabelSettings = TableSettings & ratings.RowChoice;

interface TableLabels {
  /** Raters are people unless the table says otherwise. */
  table: LabelTable;
  spellings: readonly string[];
  /** As the owner or our own export states it, if either does. */
  level: Level | null;
  notes: string[];
  /** What makes every coefficient undefined, with a message that names the row. */
  problem: { reason: LabelProblem['reason']; message: string } | null;
}

/** A scale's steps are its categories, as in a study, unless some label lies between them. */
function stepsFor({ scale }: LabelSettings, labels: readonly string[]): string[] | null {
  const isStep = (label: string) => meansAbstained(label) || Number.isInteger(parseNumber(label));
  return scale && hasWholeSteps(scale) && labels.every(isStep) ? stepsOf(scale) : null;
}

/** The ratings in a long table (a row for each) or a wide one (a column for each rater), as a study would hold them. */
export function labelsFromTable(file: Table, settings: LabelSettings): TableLabels {
  const { order = null, coded } = settings;
  const shaped = shapeTable(file, settings);
  const source = settings.ratersInRows ? withRowPerAnswer(shaped) : shaped;
  const roles = mapColumns(source, source.choices, { ratingsOnly: true });
  const { mapping, isByColumns } = ratings.mappingOfQuestion(source, roles, source.choices, settings.question);
  const choice = { ...settings, question: isByColumns ? undefined : settings.question };
  const mapped = ratings.ratedTable(source, mapping, source.choices, settings);
  const hasGroups = mapped.has('cluster', 'family') || mapped.holdsPairs;
  const optionsOf = !settings.scale && mapped.has(...ratings.OPTION_ROLES) && ratings.optionReader(mapped);
  const hasOwnOptions = mapped.has('options', 'option') && !mapped.isOwnExport;

  const lists = readChosenLists(mapped, choice);
  if (lists && order) throw new UserError('bad-usage', 'A multiple choice has no order. Leave out --order.');

  const labels = new LabelRows();
  const raters = new Map<string, Pick<Rater, 'kind' | 'unnamed'>>();
  const draws = new Map<string, ratings.Rating['drawn']>();
  let form: string | undefined;
  ratings.forEachRating(mapped, { ...choice, multiple: lists !== null }, (rating, row) => {
    const { item, rater, kind, text, isRepeat, unnamed } = rating;
    const placed = hasOwnOptions ? mapped.placedOptions(row) : coded && order;
    labels.add(item, rater, lists?.labelOf(text) ?? (placed ? decoded(text, placed, coded) : text), row.number);
    if (isRepeat) labels.allowRepeat();
    if (rating.drawn) draws.set(item, rating.drawn);
    if ((kind || unnamed) && !raters.has(rater))
      raters.set(rater, { kind: kind ?? 'human', ...(unnamed && { unnamed }) });
    if (lists) labels.offer(() => lists.categories.get(item)!);
    else if (optionsOf) labels.offer(() => optionsOf(row));
    if (hasGroups) labels.group(() => mapped.groups(row));
    form ??= mapped.text(row, 'question_form');
  });

  const { spellings } = labels;
  const rules = { order: order ?? stepsFor(settings, spellings), isAbstention: meansAbstained, mergesCase: true };
  const { table, problem } = labels.toTable(rules);
  if (draws.size > 0) for (const item of table.items) item.drawn = draws.get(item.head.key);
  if (lists) table.form = 'multiple';
  for (const rater of table.raters) Object.assign(rater, raters.get(rater.name));
  const exported = Question.safeParse(cellValue(form)).data;
  if (exported) table.level = levelOf(exported);
  const level = statedLevel(settings) ?? (exported ? table.level : null);
  const read = { table, spellings, level, notes: namedNotes(source) };
  if (!problem) {
    const items = () =>
      table.items.values().map((item) => ({ key: item.head.key, votes: votesOn(table, item, () => true) }));
    const areScores = level !== null && level !== 'nominal';
    const isDeclared = rules.order || optionsOf || lists || mapped.isOwnExport;
    if (!isDeclared) refuseSeparateLabels(source.name, items, { raterCount: table.raters.length, areScores });
    return { ...read, problem };
  }
  const cause =
    problem.reason === 'duplicate_rating'
      ? ratings.describeSecondLabel(mapped, problem)
      : `the label ${quoted(problem.label)} is not ${order ? 'in --order. Add it there' : "among the item's options. Add it"}, or correct it.`;
  const message = `${source.name}, ${placeOf(source, problem.source)}: ${cause}`;
  return { ...read, problem: { reason: problem.reason, message } };
}
