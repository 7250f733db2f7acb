import { isDeepStrictEqual } from 'node:util';
import { Refusal } from '../../../shared/errors.ts';
import { type Block, Blocks, type Facets, type ItemContent } from '../../../shared/nouns/item.ts';
import {
  defaultQuestion,
  optionsFor,
  type OwnQuestion,
  ownQuestions,
  type Question,
} from '../../../shared/nouns/question.ts';
import { oncePer } from '../../../shared/once.ts';
import { decoded, lettersFacet, lettersOf } from '../../../shared/tables/coded.ts';
import { textAt } from '../../../shared/tables/columns.ts';
import { transcriptOf } from '../../../shared/tables/events.ts';
import { recoded } from '../../../shared/tables/labels.ts';
import type { MappedTable } from '../../../shared/tables/mapped-table.ts';
import { FACET_PREFIX } from '../../../shared/tables/own-export.ts';
import { ANSWER_ROLES, isPersonal, QUESTION_ROLES } from '../../../shared/tables/roles.ts';
import { cellList, cellText, cellValue, type Row } from '../../../shared/tables/table.ts';
import { quotedList } from '../../../shared/text.ts';
import type { DraftSet } from './draft-rows.ts';
import { questionToFill } from './find-question.ts';
import type { FilePlan } from './plan.ts';
import { applyScale } from './put-scale.ts';
import { askPairs, pairBlocks } from './table-pairs.ts';

export function blocksOf(mapped: MappedTable, row: Row): Block[] {
  if (mapped.text(row, 'blocks') !== '') {
    const blocks = Blocks.safeParse(cellValue(mapped.cell(row, 'blocks'))).data;
    if (!blocks) throw new Refusal('the blocks cell is damaged. Clear it to import the text alone.');
    return blocks;
  }
  const transcript = mapped.at.events < 0 ? [] : transcriptOf(mapped.cell(row, 'events'));
  if (!transcript)
    throw new Refusal('the events cannot be read. Give lines of text, or a JSON list of {scene, speaker, text}.');
  const textColumns = mapped.columns('text');
  const prose = textColumns
    .filter((column) => textAt(row, column) !== '')
    .map((column): Block => {
      const text = cellText(row.cells[column]);
      return textColumns.length > 1 ? { kind: 'prose', heading: mapped.header(column), text } : { kind: 'prose', text };
    });
  return prose.concat(transcript, pairBlocks(mapped, row));
}

/** Where an item has a row for each answer, a column that differs between those rows describes the answer. */
function facetColumns(plan: FilePlan, mapped: MappedTable): number[] {
  const headed = mapped.columns('facet').filter((column) => mapped.header(column) !== '');
  const personal = headed.filter((column) => isPersonal(mapped.header(column)));
  if (personal.length > 0) {
    const names = quotedList(personal.map((column) => mapped.header(column)));
    plan.warn(`left out, as they may identify people: ${names}. To keep one, put "${FACET_PREFIX}" before its name.`);
  }
  const named = headed.filter((column) => !personal.includes(column));
  const varying = mapped.has('rater', 'model') ? mapped.varyingAmong(named) : [];
  if (varying.length > 0) {
    plan.warn(
      `left out, as they differ between the rows of one item: ${quotedList(varying.map((column) => mapped.header(column)))}`,
    );
  }
  return named.filter((column) => !varying.includes(column));
}

/** What the owner supplied fills in for what a row leaves blank, on the question that is not named. */
function ownQuestionIn(plan: FilePlan, mapped: MappedTable, row: Row, name: string) {
  const { coded, order = [] } = plan.settings;
  const supplied = name === '' ? plan.settings : { question: '', options: [], gold: '' };
  const listed = mapped.options(row);
  // Those supplied for pairs have become the set's own.
  const options =
    listed.length > 0 || (mapped.has('first') && !plan.settings.order) ? listed : cellList(supplied.options);
  const placed = listed.length > 0 ? mapped.placedOptions(row) : options;
  const given = recoded(plan, mapped.text(row, 'gold') || supplied.gold);
  const gold = decoded(given, placed.length > 0 ? placed : order, coded);
  if (!coded && gold !== given) plan.warnOnce('a gold that is a letter is read as the option of that letter');
  const own: OwnQuestion = {
    prompt: mapped.text(row, 'question') || supplied.question || null,
    options: options.length > 0 ? options : null,
    gold: gold || null,
  };
  return { own, letters: lettersOf(options, placed) };
}

/** Our export spells out, on every row, what the item has from its set. */
const withoutRepeats = (question: Question, { prompt, options, gold }: OwnQuestion): OwnQuestion => ({
  prompt: prompt === question.prompt.trim() ? null : prompt,
  options: isDeepStrictEqual(options, optionsFor(question)) ? null : options,
  gold,
});

/** Returns a reader of each row's item. */
export function itemReader(plan: FilePlan, mapped: MappedTable, byQuestion: ReadonlyMap<string, MappedTable>) {
  const { question: wording, options, gold } = plan.settings;
  const isDefaultFilled = Boolean(wording || options.length || gold) || byQuestion.get('')!.has(...QUESTION_ROLES);
  const facets = facetColumns(plan, mapped).map((column) => {
    const header = mapped.header(column);
    return { column, name: header.startsWith(FACET_PREFIX) ? header.slice(FACET_PREFIX.length) : header };
  });
  const definesSets = mapped.has('set_definition');
  const holdsItemsAlone = byQuestion.size === 1 && !mapped.has(...ANSWER_ROLES);
  if (plan.settings.pair && mapped.has('text', 'events') && !mapped.has('first', 'blocks'))
    plan.warnOnce(
      'these items are not pairs. To make them so, name their two texts: --map first=COLUMN --map second=COLUMN',
    );
  const askPairsOnce = oncePer((set: DraftSet) => {
    askPairs(plan, set, byQuestion, (name) => questionToFill(plan, set, name, isDefaultFilled));
    return true;
  });
  return (row: Row, set: DraftSet): ItemContent => {
    if (mapped.has('first')) askPairsOnce(set);
    const values = mapped.writers(row);
    const questions: [id: string, own: OwnQuestion][] = [];
    for (const [name, columns] of byQuestion) {
      const { own, letters } = ownQuestionIn(plan, columns, row, name);
      // In a table of several sets, a question's columns are blank for those that do not ask it.
      if ((own.prompt ?? own.options ?? own.gold) === null) {
        if (holdsItemsAlone) applyScale(plan, { set, questions: {} }, defaultQuestion(set.content), '');
        continue;
      }
      const question = questionToFill(plan, set, name, isDefaultFilled);
      applyScale(plan, { set, questions: { [question.id]: own } }, question, own.gold ?? '');
      if (letters !== '') values.push([lettersFacet(question.id), letters]);
      questions.push([question.id, definesSets ? withoutRepeats(question, own) : own]);
    }
    const found: Facets = {};
    for (const { column, name } of facets) {
      // An accent may be saved as a character of its own, and would make a second group that looks the same.
      const value = textAt(row, column).normalize('NFC');
      if (value !== '') found[name] = value;
    }
    for (const [name, value] of values) if (value !== '') found[name] = value;
    return {
      key: mapped.id(row) || mapped.refuseBlank('id'),
      blocks: blocksOf(mapped, row),
      questions: ownQuestions(questions),
      facets: found,
      ...mapped.groups(row),
    };
  };
}
