import { z } from 'zod';
import type { OwnFamilies } from '../../../shared/audit/pairs/own-family.ts';
import type { JudgeBiases } from '../../../shared/audit/pairs/reading.ts';
import { UserError } from '../../../shared/errors.ts';
import { statedLevel, type TableSettings } from '../../../shared/import-settings.ts';
import { foldName } from '../../../shared/tables/columns.ts';
import { labelIdentity } from '../../../shared/tables/labels.ts';
import type { Table } from '../../../shared/tables/table.ts';
import { findName, plural, quoted, quotedList } from '../../../shared/text.ts';
import { joinFiles, type JoinSettings } from './file-labels.ts';

const Texts = z.array(z.string());

/** The flags of `audit` that are about pairs. */
export const PairSettings = z.object({ pair: Texts.min(2), swapped: Texts, ownFamily: Texts }).partial();
export type PairSettings = z.infer<typeof PairSettings>;

/** A pair's labels are all that there are, so a judge's other words are unparsed. */
export function withPairOrder<Own extends PairSettings & TableSettings>(given: Own): Own {
  const mapped = given.map.flatMap(({ role, column }) => (role === 'swapped' ? [column] : []));
  const map = given.map.filter(({ role }) => role !== 'swapped');
  const settings = mapped.length > 0 ? { ...given, map, swapped: given.swapped ?? mapped } : given;
  const { pair, swapped, ownFamily, order = [] } = settings;
  if (!pair && !swapped && !ownFamily) return settings;
  if (!pair) {
    const flag = swapped ? '--swapped' : '--own-family';
    throw new UserError(
      'bad-usage',
      `${flag} needs the labels for the first text, the second and any tie, as in --pair A,B,tie.`,
    );
  }
  const identities = new Set(pair.map(labelIdentity));
  if (
    (statedLevel(settings) ?? 'nominal') !== 'nominal' ||
    order.some((label) => !identities.has(labelIdentity(label)))
  )
    throw new UserError(
      'bad-usage',
      '--pair lists every label, and they are no scale. Leave out --scale, --level and --order.',
    );
  return { ...settings, order: pair };
}

type Settings = JoinSettings & PairSettings;

/** A swapped column is found and read just as a judge's is. */
export const withSwappedAsJudges = (settings: Settings): Settings => ({
  ...settings,
  judge: [...settings.judge, ...(settings.swapped ?? [])],
});

/** The files joined, with the name that each judge's swapped verdicts stand under. That name is no rater's. */
export function joinBothOrders(files: readonly Table[], settings: Settings) {
  const { judge, swapped = [] } = settings;
  if (swapped.length > judge.length) {
    throw new UserError(
      'bad-usage',
      `--swapped names ${plural(swapped.length, 'column')} for ${plural(judge.length, 'judge')}. Give one for each, in the order of --judge.`,
    );
  }
  const joined = joinFiles(files, withSwappedAsJudges(settings));
  const names = joined.judges;
  if (swapped.length > 0 && names.length < judge.length + swapped.length)
    throw new UserError(
      'bad-usage',
      'A column is named twice in --judge and --swapped. Each order has a column of its own.',
    );
  const judges = names.slice(0, names.length - swapped.length);
  const swappedBy = new Map(names.slice(judges.length).map((name, at) => [judges[at]!, name]));
  for (const name of swappedBy.values()) joined.kinds.delete(name);
  return { ...joined, judges, swappedBy };
}

export function checkSwapped(
  files: readonly Table[],
  { judge, swapped = [] }: Settings,
  read: readonly JudgeBiases[],
): void {
  const askedTwice = new Set(read.flatMap(({ name, swap }) => (swap ? foldName(name) : [])));
  const absent = swapped.find((_, at) => !askedTwice.has(foldName(judge[at]!)));
  if (absent === undefined) return;
  const [where, columns] = [files.map(({ name }) => name).join(', '), files.flatMap((file) => file.columns)];
  throw new UserError(
    'bad-input',
    `${where}: no rater or column is named ${quoted(absent)}, as --swapped says. The columns are ${quotedList(columns, 20)}.`,
  );
}

/** Reads each `JUDGE=WRITER,WRITER`. With one judge its name may be left out. */
export function ownFamiliesIn(
  { ownFamily = [] }: PairSettings,
  judges: readonly string[],
  writers: readonly string[],
): OwnFamilies {
  function find(name: string, among: readonly string[], what: string): string {
    const found = findName(name, among);
    if (found !== undefined) return found;
    const known =
      among.length > 0
        ? `They are ${quotedList(among, 20)}`
        : 'Say who wrote each text, with --map first-by=COLUMN --map second-by=COLUMN';
    throw new UserError('bad-usage', `--own-family: ${quoted(name)} is not one of the ${what}. ${known}.`);
  }
  const families = new Map<string, string[]>();
  for (const text of ownFamily) {
    const at = text.lastIndexOf('=');
    if (at < 0 && judges.length > 1)
      throw new UserError(
        'bad-usage',
        `With several judges, say whose family it is, as in --own-family ${quoted(`${judges[0]}=${text}`)}.`,
      );
    const judge = at < 0 ? judges[0]! : find(text.slice(0, at), judges, 'judges');
    const names = text.slice(at + 1).split(',');
    const own = names.flatMap((name) => (name.trim() === '' ? [] : find(name.trim(), writers, 'writers')));
    families.set(judge, [...(families.get(judge) ?? []), ...own]);
  }
  return families;
}
