import { randomUUID } from 'node:crypto';
import { renameSync, rmSync } from 'node:fs';
import { pseudonymOf } from '../../shared/nouns/rater.ts';
import { copyStudy } from './backups.ts';
import { connect } from './connection.ts';
import { listParticipants } from './participants.ts';
import { listPeople, listRaters } from './raters.ts';
import { QUESTIONNAIRE } from './screening-answers.ts';
import type { Study } from './study.ts';
import { countRowsWith } from './text-search.ts';

/** Shorter names occur by chance in any text. */
const SHORTEST_NAME_SOUGHT = 4;

const SCRUB = `
  DELETE FROM import WHERE NOT published;
  UPDATE import_file SET name = 'file ' || id, digest = '', recipe = NULL, columns_digest = NULL;
  DELETE FROM rater_alias;
  DELETE FROM set_edit;
  DELETE FROM handout;
  DELETE FROM packet;
  DELETE FROM copy_packet;
  DELETE FROM erased_rater;
  DELETE FROM join_link;
  UPDATE participant SET participant_id = NULL, browser = NULL;
  DELETE FROM exchange;
  DELETE FROM owner_log;
  DELETE FROM screening_remark;
  DELETE FROM screening_answer WHERE screening_id = ${QUESTIONNAIRE};
  UPDATE remark SET note = '';
  DELETE FROM amendment WHERE kind IN ('logged', 'deleted');
  UPDATE amendment SET before = NULL, after = NULL WHERE kind IN ('text', 'instructions');
  UPDATE amendment SET note = '' WHERE kind = 'retired';
  UPDATE ruling SET reason = '';
  UPDATE settlement SET reason = '';
  UPDATE rater SET link = NULL, excluded_because = iif(excluded_because IS NULL, NULL, 'reason withheld');
  DELETE FROM setting WHERE name IN ('owner-pin', 'desk-rater', 'room-port', 'room-public-url') OR name LIKE 'endpoint%';
  UPDATE setting SET value = json_remove(value, '$.completion') WHERE name = 'protocol';
`;

/** Returns a test of whether a text holds a person's name or participant id. */
export function personFinder(study: Study): (text: string) => boolean {
  const given = listRaters(study).flatMap((rater) =>
    rater.kind !== 'human' || rater.name === pseudonymOf(rater) ? [] : rater.name,
  );
  const participantIds = listParticipants(study).flatMap(({ participantId }) => participantId ?? []);
  const names = [...given, ...participantIds].filter(({ length }) => length >= SHORTEST_NAME_SOUGHT);
  if (names.length === 0) return () => false;
  const escaped = names.map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'));
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}])(${escaped.join('|')})(?![\\p{L}\\p{N}])`, 'u');
  return (text) => pattern.test(text);
}

/** Writes a copy that gives the same numbers, with pseudonyms for names and without notes, links or secrets. */
export function writeShareableCopy(study: Study, to: string): { namesRemainIn: string[] } {
  const draft = `${to}.${randomUUID()}`;
  copyStudy(study, draft);
  try {
    const db = connect(draft);
    let namesRemainIn: string[];
    try {
      const people = listPeople(study);
      db.transaction(() => {
        db.exec(SCRUB);
        const rename = db.prepare('UPDATE rater SET name = ? WHERE id = ?');
        // In two steps, since one person's name may be another's pseudonym.
        for (const { id } of people) rename.run(randomUUID(), id);
        for (const rater of people) rename.run(pseudonymOf(rater), rater.id);
        db.prepare("UPDATE setting SET value = ? WHERE name = 'id'").run(JSON.stringify(randomUUID()));
      })();
      db.exec('VACUUM');
      // A name may still stand in a free-text answer or a line of a game.
      namesRemainIn = [...countRowsWith(db, personFinder(study)).keys()].filter((table) => table !== 'rater');
    } finally {
      db.close();
    }
    renameSync(draft, to);
    return { namesRemainIn };
  } finally {
    rmSync(draft, { force: true });
  }
}
