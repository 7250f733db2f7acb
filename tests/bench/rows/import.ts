import Sqlite from 'better-sqlite3';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { importFiles } from '../../../main/features/importing/import-files.ts';
import { createStudy, withStudy } from '../../../main/store/study-file.ts';
import { generateItems } from '../generate.ts';
import { bestTimes } from '../measure.ts';

export const title = 'import items';
export const floor = 'parse the CSV and insert its rows';
export const target = 3;

export async function measure({ scale, runs, folder }) {
  const path = join(folder, `items-${scale}.csv`);
  const rows = generateItems(scale).map(({ options, facets, ...item }, id) => {
    const text = `Story ${id}. ${'She said that it was fine, and left early. '.repeat(20)}`;
    return { id, text, options: options.join('|'), ...item, ...facets };
  });
  writeFileSync(path, Papa.unparse(rows));
  const file = join(folder, 'import.jury');
  async function importAll() {
    createStudy(file).close();
    await withStudy(file, (study) => importFiles(study, [path]));
    rmSync(file);
  }
  function insertAll() {
    const [header, ...parsed] = Papa.parse(readFileSync(path, 'utf8'), { delimiter: ',' }).data;
    const db = new Sqlite(file);
    db.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE item (${header}, PRIMARY KEY (id))`);
    const insert = db.prepare(`INSERT INTO item VALUES (${header.map(() => '?')})`);
    db.transaction(() => parsed.forEach((row) => insert.run(row)))();
    db.close();
    rmSync(file);
  }
  const [work, least] = await bestTimes([importAll, insertAll], runs);
  return { work, floor: least, size: `${rows.length.toLocaleString('en-US')} items` };
}
