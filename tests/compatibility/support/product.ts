// Juryroom from outside: its built command line and its HTTP routes. Nothing here may import its source.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { startModelServer } from './model-server.ts';
import { inRelease, versionsBefore } from './releases.ts';

export async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** A job's reply is lines of progress, and then its outcome. */
export const outcomeOf = (body) => JSON.parse(body.trim().split('\n').at(-1));

async function connect(url, fields) {
  const { origin } = new URL(url);
  const cookie = (await fetch(url, { redirect: 'manual' })).headers.get('set-cookie').split(';')[0];
  const send = (path, init) => fetch(origin + path, { headers: { cookie }, ...init });

  /** `routes('owner').listSets(input)` posts to /api/owner/listSets, and notes the fields of the result. */
  function routes(scope, { at = origin, headers = { cookie } } = {}) {
    async function call(name, input = {}, promised = (result) => result) {
      const route = `/api/${scope}/${name}`;
      const init = { method: 'POST', headers: { 'content-type': 'application/json', ...headers } };
      const response = await fetch(at + route, { ...init, body: JSON.stringify(input) });
      const body = await response.text();
      if (!response.ok || !('result' in outcomeOf(body))) throw new Error(`${route}: ${response.status} ${body}`);
      return fields(route, promised(outcomeOf(body).result));
    }
    return new Proxy({}, { get: (_, name) => (name === 'then' ? undefined : (...given) => call(name, ...given)) });
  }

  return {
    url,
    origin,
    send,
    ...Object.fromEntries(['session', 'app', 'room', 'owner', 'rater'].map((scope) => [scope, routes(scope)])),
    byLink: (path, at) => routes('rater', { at, headers: { authorization: `Bearer ${path.split('#')[1]}` } }),
    byJoinKey: (key, at) => routes('join', { at, headers: { authorization: `Bearer ${key}` } }),
    async upload(name, body) {
      const response = await send(`/api/files?name=${encodeURIComponent(name)}`, { method: 'PUT', body });
      return fields('PUT /api/files', (await response.json()).result);
    },
    async download({ id, name }) {
      const response = await send(`/api/files/${id}?name=${encodeURIComponent(name)}`);
      if (!response.ok) throw new Error(`GET /api/files/:id: ${response.status}`);
      return Buffer.from(await response.arrayBuffer());
    },
  };
}

/**
 * Runs `part` against the checkout's build, in a scratch folder that holds copies of the release's files and of
 * earlier releases' inputs, and returns what it observed.
 */
export async function observe({ checkout, version, browser }, part) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'juryroom-release-')));
  const inputs = [...versionsBefore(version), version].map((each) => inRelease(each, 'inputs'));
  for (const source of [...inputs, inRelease(version, 'frozen')]) {
    if (existsSync(source)) cpSync(source, folder, { recursive: true });
  }
  const observed = { results: {}, values: {}, commandLines: [] };
  const models = await startModelServer();
  const children = [];

  function start(args) {
    observed.commandLines.push(args);
    const env = {
      ...process.env,
      JURYROOM_HOME: join(folder, 'home'),
      JURYROOM_WINDOW: 'none',
      OPENAI_API_KEY: 'k-1',
      // Saves each command from compiling the same code again.
      NODE_COMPILE_CACHE: join(folder, 'compiled'),
    };
    const child = spawn(process.execPath, [join(checkout, 'dist', 'main', 'cli.js'), ...args], { cwd: folder, env });
    const running = { child, stderr: text(child.stderr), closed: once(child, 'close') };
    children.push(running);
    return running;
  }

  /** A command line is split at spaces. Arguments that hold one come after it. */
  const argumentsOf = (line, rest) => [...line.split(' ').filter(Boolean), ...rest];

  async function exitsWith(expected, line, ...rest) {
    const { child, stderr, closed } = start(argumentsOf(line, rest));
    const [stdout, [status]] = await Promise.all([text(child.stdout), closed]);
    if (status !== expected) throw new Error(`juryroom ${line}: exit ${status}, not ${expected}. ${await stderr}`);
    return stdout;
  }

  function fields(name, result) {
    (observed.results[name] ??= []).push(structuredClone(result));
    return result;
  }

  async function serve(line) {
    const { child, stderr, closed } = start(argumentsOf(line, []));
    for await (const printed of createInterface({ input: child.stdout })) {
      const url = /http:\S+token=\S+/.exec(printed)?.[0];
      if (!url) continue;
      child.stdout.resume();
      return { ...(await connect(url, fields)), stop: () => (child.kill(), closed) };
    }
    throw new Error(`juryroom ${line} did not start. ${await stderr}`);
  }

  try {
    await part({
      browser,
      models,
      serve,
      exitsWith,
      run: (line, ...rest) => exitsWith(0, line, ...rest),
      /** Runs a command with --json, and holds its result to the fields that the release gave for that line. */
      async json(line, ...rest) {
        const result = JSON.parse(await exitsWith(0, line, ...rest, '--json'));
        return fields(`juryroom ${line.replace(models.baseUrl, 'URL')}`, result);
      },
      fields,
      /** Holds a value to the release's. */
      pin: (name, value) => void (observed.values[name] = JSON.parse(JSON.stringify(value))),
      path: (name) => join(folder, name),
      read: (name) => readFileSync(join(folder, name), 'utf8'),
      write: (name, content) => writeFileSync(join(folder, name), content),
    });
    return observed;
  } finally {
    for (const { child } of children) child.kill();
    await Promise.all(children.map(({ closed }) => closed));
    models.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
