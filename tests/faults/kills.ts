import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { getEpisode } from '../../main/store/episodes.ts';
import { MIGRATIONS } from '../../main/store/migrations/index.ts';
import { linkOf } from '../../main/store/raters.ts';
import { createStudy, withStudy } from '../../main/store/study-file.ts';
import { CLI, juryroomJson, launch } from '../support/cli.ts';
import { scratchFile, scratchFolder } from '../support/folders.ts';
import { connect, connectByLink } from '../support/http.ts';
import { fillIn, packetIn } from '../support/panel.ts';
import { addRater, addSet, assign, newStudy } from '../support/study.ts';

export const count = (study, table) => study.sql(`SELECT count(*) FROM ${table}`).pluck().get();

/** Opens the study as the next launch would, checks the file, and hands it to `check`. */
export function inspect(path, check) {
  return withStudy(path, (study) => {
    assert.equal(study.sql('PRAGMA integrity_check').pluck().get(), 'ok');
    assert.deepEqual(study.sql('PRAGMA foreign_key_check').all(), []);
    return check(study);
  });
}

export function studyToLabel(items = 3000, study = newStudy()) {
  const { itemIds } = addSet(
    study,
    'stories',
    Array.from({ length: items }, () => ({})),
  );
  const rater = addRater(study, 'r1');
  study.write(() => assign(study, [rater], itemIds));
  const link = linkOf(study, rater.id);
  study.close();
  return { path: study.path, link, itemIds };
}

/** Answers card after card until `stop` says so or a request fails, noting each answer that was acknowledged. */
export async function labelOn(call, acknowledged, stop = () => false) {
  let { card, lastSequence } = await call('openCard', { position: null });
  while (card && !stop()) {
    const [sequence, chosen] = [++lastSequence, card.position % 2];
    const responses = [{ state: 'answered', chosen: [chosen] }];
    const submission = {
      id: `submission-${sequence}`,
      device: 'd',
      sequence,
      position: card.position,
      version: card.version,
      responses,
      activeMs: 1,
    };
    const answered = card;
    ({ card } = await call('submitCard', { submission, next: null }));
    acknowledged.set(answered.position, answered.questions[0].options[chosen]);
  }
}

export function assertLabelsKept(study, acknowledged) {
  const stored = new Map(
    study.sql('SELECT position, value FROM current_answer WHERE position IS NOT NULL').raw().all(),
  );
  for (const [position, label] of acknowledged) assert.equal(stored.get(position), label, `the answer at ${position}`);
}

/** Another program that opens the study, reads and closes it again and again, as pandas or DB Browser would. */
export async function readFromOutside(path) {
  const read = () => promisify(execFile)('sqlite3', ['-cmd', '.timeout 20000', path, 'SELECT count(*) FROM answer']);
  await read();
  let stopped = false;
  const reading = (async () => {
    while (!stopped) await read().then(() => sleep(20));
  })();
  return {
    stop() {
      stopped = true;
      return reading;
    },
  };
}

/** Serves a study, and has a worker open it too, as the owner's first screen does. */
export async function serve(path) {
  const server = await launch(['serve', path]);
  await (await connect(server)).owner('backUpIfChanged');
  return server;
}

/** Kills the server at a random moment of `work`, once that has had something acknowledged. */
async function killDuring(server, reader, random, hasBegun, work) {
  let failure;
  const working = work().catch((error) => (failure = error));
  while (!hasBegun() && !failure) await sleep(5);
  await sleep(random() * 250);
  const early = failure;
  await server.stop('SIGKILL');
  await working;
  await reader?.stop();
  if (early) throw early;
}

/** Runs a command, and kills it `delayMs` after it has begun to write. False if it finished first. */
async function killCommand(args, isWriting, delayMs) {
  const child = spawn(process.execPath, [CLI, ...args], { stdio: 'ignore' });
  const exited = once(child, 'exit');
  while (child.exitCode === null && !isWriting()) await sleep(1);
  await sleep(delayMs);
  child.kill('SIGKILL');
  const [code] = await exited;
  assert.ok(code === null || code === 0, `juryroom ${args[0]} exited with ${code}`);
  return code === null;
}

function copyOf(path) {
  const copy = join(scratchFolder(), 'copy.jury');
  copyFileSync(path, copy);
  return copy;
}

/** A command that adds `rows` answers must have added all of them or none, and must add the rest when run again. */
async function killImport(original, files, rows, delayMs, withReader) {
  const path = copyOf(original);
  const reader = withReader ? await readFromOutside(path) : null;
  const isWriting = () => statSync(`${path}-wal`, { throwIfNoEntry: false })?.size > 0;
  const killed = await killCommand(['import', path, ...files], isWriting, delayMs);
  await reader?.stop();
  const found = await inspect(path, (study) => count(study, 'current_answer'));
  assert.ok(found === rows || (killed && found === 0), `${found} of ${rows} answers are in view`);
  juryroomJson('import', path, ...files);
  await inspect(path, (study) =>
    assert.deepEqual([count(study, 'current_answer'), count(study, 'answer')], [rows, rows]),
  );
  rmSync(dirname(path), { recursive: true });
  return { killed, checked: rows };
}

/** Each prepares its files, and returns one round: a kill and the checks after it. */
export const SCENARIOS = {
  async labelling() {
    const { path, link } = studyToLabel(10_000);
    const acknowledged = new Map();
    return async (random, withReader) => {
      const before = acknowledged.size;
      const server = await serve(path);
      await killDuring(
        server,
        withReader ? await readFromOutside(path) : null,
        random,
        () => acknowledged.size > before,
        () => labelOn(connectByLink(server.origin, link), acknowledged),
      );
      await inspect(path, (study) => assertLabelsKept(study, acknowledged));
      return { killed: true, checked: acknowledged.size - before };
    };
  },

  async playing() {
    const side = (reservation_price) => ({ instruction_message: 'Deal well.', reservation_price });
    const tasks = Array.from({ length: 400 }, (_, id) => ({
      id,
      type: 'marketplace',
      product: { name: `Lamp ${id}`, listed_price: 900 },
      buyer: side(500),
      seller: side(100),
    }));
    const path = join(scratchFolder(), 'play.jury');
    juryroomJson('import', path, scratchFile('tasks.yaml', JSON.stringify({ tasks })));
    const { id, link } = await withStudy(path, (study) => {
      const rater = addRater(study, 'player');
      return { ...rater, link: linkOf(study, rater.id) };
    });
    const setUp = await launch(['serve', path]);
    const { owner } = await connect(setUp);
    const [{ source }] = (await owner('listGames'))[0].sources;
    const opponent = { kind: 'script', script: 'firm', seat: 'buyer' };
    await owner('assignGames', {
      game: 'marketplace',
      source,
      raterIds: [id],
      opponent,
      gamesEach: tasks.length,
      practice: false,
    });
    await setUp.stop();

    return async (random, withReader) => {
      const server = await serve(path);
      const call = connectByLink(server.origin, link);
      const acknowledged = [];
      await killDuring(
        server,
        withReader ? await readFromOutside(path) : null,
        random,
        () => acknowledged.length > 0,
        async () => {
          for (let { table } = await call('myGames'); table;) {
            const { episodeId, begun, status, movesMade: after } = table;
            const move = { tool: 'MakeOffer', args: { price: 1 + after } };
            if (status !== 'open') ({ table } = await call('closeGame', { episodeId }));
            else if (!begun) ({ table } = await call('beginGame', { episodeId }));
            else {
              ({ table } = await call('makeMove', { episodeId, after, move }));
              acknowledged.push({ episodeId, after, move });
            }
          }
        },
      );
      await inspect(path, (study) => {
        for (const { episodeId, after, move } of acknowledged) {
          assert.deepEqual(getEpisode(study, episodeId).moves.filter(({ seat }) => seat === 'buyer')[after], {
            seat: 'buyer',
            ...move,
          });
        }
      });
      return { killed: true, checked: acknowledged.length };
    };
  },

  async importing() {
    const empty = newStudy();
    empty.close();
    const rows = Array.from({ length: 6000 }, (_, id) => `${id},Story ${id},a|b,r1,a`);
    const file = scratchFile('big.csv', ['id,text,options,rater,label', ...rows].join('\n'));
    return (random, withReader) => killImport(empty.path, [file], rows.length, random() * 120, withReader);
  },

  async merging() {
    const study = newStudy();
    const { itemIds } = addSet(
      study,
      'stories',
      Array.from({ length: 600 }, () => ({})),
    );
    study.close();
    const folder = scratchFolder();
    juryroomJson('pack', study.path, '--raters', 'a,b,c', '-o', folder);
    const ballots = readdirSync(folder)
      .filter((name) => name.endsWith('.html'))
      .map((name) => {
        const page = fillIn(packetIn(join(folder, name)));
        for (const position of itemIds.keys()) page.answer(position, 'help');
        return page.save(`${name}.json`);
      });
    return (random, withReader) => killImport(study.path, ballots, 3 * itemIds.length, random() * 50, withReader);
  },

  async migrating() {
    const old = createStudy(join(scratchFolder(), 'old.jury'), MIGRATIONS.slice(0, 1));
    const ITEMS = 10_000;
    const { setId } = addSet(old, 'stories', []);
    // In format 1's own columns, which today's store does not write.
    const insert = old.sql(`INSERT INTO item (set_id, key, gold, facets, blocks) VALUES (?, ?, 'harm', '{}', ?)`);
    const answer = old.sql(`
      INSERT INTO answer (item_id, rater_id, question, sample, sequence, device, state, value, abstain_offered, source, created_at)
      VALUES (?, ?, 'answer', 0, 1, 'test', 'answered', 'help', 1, 'import', '2026-01-01T00:00:00.000Z')`);
    old.write(() => {
      const raterId = old.sql("INSERT INTO rater (name, kind) VALUES ('r1', 'human')").run().lastInsertRowid;
      for (let key = 0; key < ITEMS; key++) {
        const { lastInsertRowid } = insert.run(setId, String(key), JSON.stringify([{ kind: 'prose', text: 'Story' }]));
        answer.run(lastInsertRowid, raterId);
      }
    });
    old.close();
    return async (random, withReader) => {
      const path = copyOf(old.path);
      const reader = withReader ? await readFromOutside(path) : null;
      // The backup folder appears as the upgrade starts.
      const killed = await killCommand(['export', path, 'answers'], () => existsSync(`${path}.backups`), random() * 60);
      await reader?.stop();
      await inspect(path, (study) => {
        assert.equal(study.sql('PRAGMA user_version').pluck().get(), MIGRATIONS.length);
        assert.equal(count(study, 'current_answer'), ITEMS);
        assert.equal(count(study, "item_question WHERE gold = 'harm'"), ITEMS);
      });
      rmSync(dirname(path), { recursive: true });
      return { killed, checked: ITEMS };
    };
  },
};
