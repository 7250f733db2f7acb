import type { Database } from 'better-sqlite3';
import { pseudonymOf } from '../../shared/nouns/rater.ts';
import { isDistinctive, nameFinder, type NamePlace } from '../../shared/people/personal-names.ts';
import { quoted } from '../../shared/text.ts';
import type { Identity } from './erasure-identity.ts';

/** What people wrote about the work. The work itself (items, answers, moves) is never reworded. */
const COMMENTS = [
  ['ruling', 'reason'],
  ['amendment', 'note'],
  ['settlement', 'reason'],
  ['rater', 'excluded_because'],
  ['remark', 'note'],
  ['screening_remark', 'note'],
] as const;

const namesOfOthers = ({ others }: Identity) => others.map(({ name }) => name);

export const finderFor = (identity: Identity, place: NamePlace) =>
  nameFinder([...identity.names].filter(isDistinctive), place, namesOfOthers(identity));

function rewriteColumn(db: Database, table: string, column: string, rewrite: (text: string) => string | null): void {
  // A backup of an older format lacks some tables.
  if (!db.prepare('SELECT 1 FROM pragma_table_info(?) WHERE name = ?').get(table, column)) return;
  db.function('rewritten', (text) => (typeof text === 'string' ? rewrite(text) : text));
  db.exec(`UPDATE ${table} SET ${column} = rewritten(${column}) WHERE ${column} IS NOT rewritten(${column})`);
}

/** The log cuts long names short, perhaps in the middle of the person's. */
function renameInLog(db: Database, from: string, to: string): void {
  db.prepare('UPDATE owner_log SET entry = replace(entry, ?, ?)').run(quoted(from), to);
}

function renameFiles(db: Database, identity: Identity): void {
  const finder = nameFinder([...identity.names], 'title', namesOfOthers(identity));
  const files = db.prepare<[], { id: number; name: string }>('SELECT id, name FROM import_file').all();
  for (const { id, name } of files.filter((file) => finder.isIn(file.name))) {
    renameInLog(db, name, 'a file');
    db.prepare("UPDATE import_file SET name = 'file ' || id WHERE id = ?").run(id);
  }
  // A recipe may name the person as a column, a filter's value or the file's rater.
  rewriteColumn(db, 'import_file', 'recipe', (recipe) => (finder.isIn(recipe) ? null : recipe));
}

function renameSets(db: Database, retitle: (title: string) => string): void {
  const sets = db.prepare<[], { id: number; name: string }>('SELECT id, name FROM item_set').all();
  const taken = new Set(sets.map(({ name }) => name));
  for (const { id, name } of sets.filter((set) => retitle(set.name) !== set.name)) {
    let title = retitle(name);
    for (let number = 2; taken.has(title); number++) title = `${retitle(name)} ${number}`;
    taken.add(title);
    renameInLog(db, name, quoted(title));
    db.prepare("UPDATE item_set SET name = :title, content = json_set(content, '$.name', :title) WHERE id = :id").run({
      id,
      title,
    });
  }
  db.function('retitled', (title) => retitle(String(title)));
  for (const state of ['before', 'after']) {
    db.exec(`
      UPDATE import_change SET ${state} = json_set(${state}, '$.name', (SELECT name FROM item_set WHERE id = row_id))
      WHERE kind = 'set' AND row_id IN (SELECT id FROM item_set) AND retitled(${state} ->> 'name') <> ${state} ->> 'name'`);
  }
}

/** Takes a person's names out of reasons, notes, the log, and the names of files, sets and audits. */
export function replaceNames(db: Database, identity: Identity): void {
  const pseudonym = pseudonymOf(identity.rater);
  const [inSentence, inTitle] = [finderFor(identity, 'sentence'), finderFor(identity, 'title')];
  const retitle = (title: string) => inTitle.replace(title, pseudonym);
  for (const [table, column] of COMMENTS)
    rewriteColumn(db, table, column, (text) => inSentence.replace(text, pseudonym));
  renameFiles(db, identity);
  renameSets(db, retitle);
  rewriteColumn(db, 'audit', 'name', retitle);
  for (const name of identity.names) renameInLog(db, name, pseudonym);
  // Users' text is always quoted in the log. The rest of an entry is the app's own wording.
  rewriteColumn(db, 'owner_log', 'entry', (entry) => entry.replace(/".*"/, retitle));
}
