import { Refusal, UserError } from '../../../shared/errors.ts';
import { readVerdict, verdictWord } from '../../../shared/models/read-verdict.ts';
import { asksPair } from '../../../shared/nouns/pair.ts';
import { matchOption } from '../../../shared/tables/labels.ts';
import { guardFormula } from '../../../shared/tables/own-export.ts';
import { foldHeader } from '../../../shared/tables/roles.ts';
import { cellText, forEachRow, parseNumber, type Table } from '../../../shared/tables/table.ts';
import { plural, quoted, quotedList } from '../../../shared/text.ts';
import { saveVersion, type VersionVerdict, versionVerdictsOf } from '../../store/audits.ts';
import { logChange } from '../../store/owner-log.ts';
import type { Study } from '../../store/study.ts';
import type { OpenAudit } from './open.ts';

const HEADERS = {
  case: ['case', 'item', 'id', 'itemid'],
  dimension: ['dimension', 'criterion', 'question'],
  verdict: ['verdict', 'label', 'score'],
  swapped: ['swapped', 'swappedverdict', 'verdictswapped'],
  reasoning: ['reasoning', 'rationale', 'explanation'],
};

/** A verdict has a row of its own or, in a rubric, may stand in its criterion's column. */
function columnsOf({ source: { dimensions } }: OpenAudit, table: Table) {
  const headers = table.columns.map(foldHeader);
  const find = (names: readonly string[]) =>
    names.map((name) => headers.indexOf(foldHeader(name))).find((column) => column >= 0) ?? -1;
  const wide = dimensions
    .map(({ question: { id, name } }) => ({
      column: find([id, name]),
      swapped: find([`swapped ${name}`, `${name} swapped`]),
      named: id,
    }))
    .filter(({ column }) => column >= 0 && dimensions.length > 1);
  const needed =
    wide.length > 0 ? [] : dimensions.length > 1 ? (['verdict', 'dimension'] as const) : (['verdict'] as const);
  const missing = (['case', ...needed] as const).find((role) => find(HEADERS[role]) < 0);
  if (missing) {
    throw new UserError(
      'bad-input',
      `${table.name}, header: there is no column "${missing}". Its columns are ${quotedList(table.columns, 20)}. Save the cases, and add the new verdicts to them as "verdict".`,
    );
  }
  return {
    key: find(HEADERS.case),
    // Where one question is asked, a column of that name holds its wording.
    dimension: find(dimensions.length > 1 ? HEADERS.dimension : ['dimension']),
    reasoning: find(HEADERS.reasoning),
    verdicts: wide.length > 0 ? wide : [{ column: find(HEADERS.verdict), swapped: find(HEADERS.swapped), named: null }],
  };
}

function labelIn(text: string, labels: readonly string[]): string | null {
  const readings = text === '' ? [] : [text, readVerdict(text) ?? text, String(parseNumber(text))];
  return readings.map((reading) => matchOption(reading, labels)).find((match) => match !== undefined) ?? null;
}

function readVersion(open: OpenAudit, table: Table): Omit<VersionVerdict, 'judge'>[] {
  const { source, cases } = open;
  const columns = columnsOf(open, table);
  // A key comes back as it was exported, which in a spreadsheet may be with a guard before it.
  const keys = new Map([
    ...cases.map(({ key }) => [guardFormula(key), key] as const),
    ...cases.map(({ key }) => [key, key] as const),
  ]);
  const seen = new Set<string>();
  const verdicts: Omit<VersionVerdict, 'judge'>[] = [];
  function add(written: string, name: string, text: string, swapped: string | null, reasoning: string): void {
    if (text === '' && !swapped) return;
    const key = keys.get(written);
    if (key === undefined)
      throw new Refusal(`${quoted(written)} is not a case of this audit. Keep the "case" column as it was exported.`);
    const dimension = source.dimensions.find(
      ({ question }, _, all) => question.id === name || question.name === name || (name === '' && all.length === 1),
    );
    if (!dimension)
      throw new Refusal(
        `the dimension ${quoted(name)} is not one of ${quotedList(source.dimensions.map(({ question }) => question.id))}.`,
      );
    const identity = JSON.stringify([key, dimension.question.id]);
    if (seen.has(identity)) throw new Refusal(`${quoted(key)} has a second verdict. Keep one for each case.`);
    seen.add(identity);
    const label = labelIn(text, dimension.labels);
    verdicts.push({
      key,
      dimension: dimension.question.id,
      label,
      ...(swapped !== null && asksPair(dimension.question) && { swapped: labelIn(swapped, dimension.labels) }),
      reasoning: reasoning || (label === null || (readVerdict(text) && !verdictWord(text)) ? text : null),
    });
  }
  forEachRow(table, table.rows(), ({ cells }) => {
    const at = (column: number) => cellText(cells[column]).trim();
    for (const { column, swapped, named } of columns.verdicts)
      add(
        at(columns.key),
        named ?? at(columns.dimension),
        at(column),
        swapped < 0 ? null : at(swapped),
        at(columns.reasoning),
      );
  });
  return verdicts;
}

/** Keeps another judge's verdicts on the audit's cases. One that names none of the judge's labels is unparsed. */
export function addVersion(study: Study, open: OpenAudit, name: string, table: Table) {
  const isReplaced = versionVerdictsOf(study, open.audit.id).some(({ judge }) => judge === name);
  if (open.judges.includes(name) && !isReplaced)
    throw new UserError('conflict', `${quoted(name)} is already a judge here. Give this one another name.`);
  const verdicts = readVersion(open, table);
  const unparsed = verdicts.filter(({ label }) => label === null).length;
  if (unparsed === verdicts.length) {
    const labels = quotedList([...new Set(open.source.dimensions.flatMap((each) => each.labels))]);
    throw new UserError('bad-input', `${table.name}: no verdict is one of ${labels}. Write them in those words.`);
  }
  study.write(() => {
    saveVersion(study, open.audit.id, name, verdicts);
    logChange(study, `Added ${plural(verdicts.length, 'verdict')} by ${quoted(name)} to ${quoted(open.audit.name)}`);
  });
  return { verdicts: verdicts.length, unparsed };
}
