import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { pseudonymOf, type Rater } from '../../../shared/nouns/rater.ts';
import { isDistinctive, nameFinder } from '../../../shared/people/personal-names.ts';
import { plural, quoted, quotedList } from '../../../shared/text.ts';
import { unfinishedItemsOf, withdrawAssignment } from '../../store/assignments.ts';
import { erasedItems } from '../../store/episode-items.ts';
import { eraseRater, type Remains } from '../../store/erasure.ts';
import { studiesFolder } from '../../store/home-folders.ts';
import { logChange } from '../../store/owner-log.ts';
import { listPackets } from '../../store/packets.ts';
import { recentStudies } from '../../store/preferences.ts';
import { listRaters } from '../../store/raters.ts';
import type { Study } from '../../store/study.ts';
import { dealTurns } from '../labelling/turns.ts';
import { closeGaps } from '../labelling/work-order.ts';
import type { OwnerContext } from '../procedure.ts';

/** What one row of a table is to the owner, and several. */
const ROW_NOUNS: Record<string, [string, string?]> = {
  item: ['item'],
  item_set: ['set’s instructions or questions', 'sets’ instructions or questions'],
  answer: ['answer by someone else', 'answers by others'],
  move: ['move in someone else’s game', 'moves in others’ games'],
  rater: ['other rater’s name', 'other raters’ names'],
  rater_alias: ['other rater’s earlier name', 'other raters’ earlier names'],
  ruling: ['ruling'],
  amendment: ['record of an edit', 'records of edits'],
  remark: ['note'],
  screening_item: ['practice, qualification or check item'],
  consent_text: ['version of the consent text', 'versions of the consent text'],
  setting: ['setting, such as the protocol', 'settings, such as the protocol'],
};

function describeRows([table, count]: [string, number]): string {
  const [one, many] = ROW_NOUNS[table] ?? [`row of the table ${table}`, `rows of the table ${table}`];
  return plural(count, one, many);
}

const RESCUED_WORK = / rescued (answers|moves)( \d+)?\.jsonl$/;

/** Restored and rescued files are put beside their study, or else in the studies folder. */
function filesNear({ path }: Study): string[] {
  const near = [dirname(path), studiesFolder()]
    .filter((folder) => existsSync(folder))
    .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)));
  return [...new Set([...near, ...recentStudies().map((each) => each.path)])].filter((other) => other !== path);
}

function rescuedWorkOf(names: readonly string[], files: readonly string[]): string[] {
  const fields = names.map((name) => `"rater":${JSON.stringify(name)}`);
  return files.filter((path) => RESCUED_WORK.test(path) && fields.some((field) => readFileSync(path).includes(field)));
}

function withdrawErasedItems(study: Study): void {
  const erased = erasedItems(study);
  for (const { id } of erased.size > 0 ? listRaters(study) : []) {
    const open = unfinishedItemsOf(study, id).filter((itemId) => erased.has(itemId));
    for (const itemId of open) withdrawAssignment(study, id, itemId);
    if (open.length > 0) closeGaps(study, id);
  }
}

function describeRemains(study: Study, { names, rows, backups, copies, hasOldPages }: Remains): string[] {
  const unsought = names.filter((name) => !isDistinctive(name));
  const isInFileName = nameFinder(names.filter(isDistinctive), 'title', []).isIn(study.name);
  return [
    rows.size > 0 &&
      `The name is still in ${Array.from(rows, describeRows).join(', ')}. It may be somebody else’s, so nothing was reworded. Read them before you share the study.`,
    backups.length > 0 &&
      `The name is still in the text of ${plural(backups.length, 'backup')}. Delete ${backups.length === 1 ? 'it' : 'them'} from ${dirname(backups[0]!)}: ${backups.map((path) => basename(path)).join(', ')}.`,
    ...copies.map((path) => `${path} is a copy of this study. Erase them there too, or delete it and its backups.`),
    hasOldPages &&
      `Something else is reading ${study.path}, so the erased text is still in its files. It goes once that program and Juryroom have both closed the study.`,
    isInFileName &&
      `The study’s own file is named ${quoted(study.name)}. Close it, and rename it and its folder of backups.`,
    unsought.length > 0 && `Text was not searched for ${quotedList(unsought)}, which could mean too many other things.`,
  ].filter((line) => line !== false);
}

/** Erases a person from all that the app keeps, and returns what the owner must still see to, a sentence or two each. */
export function erasePerson({ study, transfers }: OwnerContext, rater: Rater): string[] {
  const packets = listPackets(study).filter(({ raterId }) => raterId === rater.id).length;
  const near = filesNear(study);
  // Opening a study that has a log beside it would fold the log in, and that may be another file's.
  const { closed = [], unclosed = [] } = Object.groupBy(
    near.filter((path) => path.endsWith('.jury')),
    (path) => (existsSync(`${path}-wal`) ? 'unclosed' : 'closed'),
  );
  const remains = eraseRater(study, rater, closed);
  study.write(() => {
    withdrawErasedItems(study);
    dealTurns(study);
    logChange(study, `Erased ${pseudonymOf(rater)} from the study and its backups`);
  });
  return [
    ...describeRemains(study, remains),
    ...unclosed.map(
      (path) =>
        `${path} is open elsewhere or was not closed, so it was not searched. If it is a copy of this study, erase them there too.`,
    ),
    ...rescuedWorkOf(remains.names, near).map(
      (path) => `${path} holds rescued work of theirs. Delete their lines, or the file.`,
    ),
    ...transfers
      .clear()
      .map(
        (folder) =>
          `${folder} holds temporary files of Juryroom’s, which may name them. Delete it once Juryroom is closed.`,
      ),
    ...(packets > 0
      ? [`Delete their ${plural(packets, 'packet')} and any ballots, wherever you saved or sent them.`]
      : []),
  ];
}
