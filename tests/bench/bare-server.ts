// The floor for saving an answer: one request, and one durable commit.
import Sqlite from 'better-sqlite3';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

const db = new Sqlite(process.argv[2]);
db.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE IF NOT EXISTS answer (body TEXT)');
const insert = db.prepare('INSERT INTO answer VALUES (?)');

const server = createServer(async (request, response) => {
  insert.run(await text(request));
  response.end('{"result":null}');
});
server.listen(0, '127.0.0.1', () => process.send(server.address().port));
