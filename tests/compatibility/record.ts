// node tests/compatibility/record.ts VERSION CHECKOUT [PART...], where CHECKOUT is a built clone of that release, or `.`.
import { chromium } from '@playwright/test';
import Sqlite from 'better-sqlite3';
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { findChromium } from '../../scripts/setup/browser.js';
import { contractOf } from './support/contract.ts';
import { observe } from './support/product.ts';
import { inRelease, versionsBefore } from './support/releases.ts';

const [version, clone, ...named] = process.argv.slice(2);
if (!clone) throw new Error('Give the release’s version, and the path of a built clone of it.');
const checkout = resolve(clone);
const release = inRelease(version);
const { makeFiles, listRoutes } = await import(`./releases/${version}/make.ts`);

function save(name, value) {
  writeFileSync(join(release, name), `${JSON.stringify(value, null, 1)}\n`);
  console.log(`Wrote ${name}.`);
}

function refuseIfAny(faults, what) {
  if (faults.length > 0) throw new Error(`${what}: ${faults.join(', ')}.`);
}

async function freeze(product) {
  const names = await makeFiles(product, checkout);
  const db = new Sqlite(product.path('study.jury'));
  const tables = db.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").pluck().all();
  const empty = tables.filter((table) => !db.prepare(`SELECT 1 FROM ${table}`).get());
  db.close();
  refuseIfAny(empty, 'These tables have no rows');
  const holdsPath = (name) =>
    [`${tmpdir()}/`, checkout].some((path) => readFileSync(product.path(name)).includes(path));
  refuseIfAny(names.filter(holdsPath), 'These files hold a path of this computer');
  mkdirSync(join(release, 'frozen'));
  for (const name of names) copyFileSync(product.path(name), join(release, 'frozen', name));
}

/** Each command's flags, as its help lists them. */
async function listCommands({ run }) {
  const names = (await run('--help')).matchAll(/^ {2}(?!help)([a-z][\w-]*) /gm);
  const commands = Array.from(names, async ([, name]) => {
    const flags = (await run(`${name} --help`)).matchAll(/^ {2}(?:-\w, )?(--(?!help)[\w-]+)/gm);
    return [name, Array.from(flags, ([, flag]) => flag)];
  });
  return Object.fromEntries(await Promise.all(commands));
}

const entriesOf = ({ commands, routes }) => [
  ...Object.entries(commands).flatMap(([name, flags]) => [name, ...flags.map((flag) => `${name} ${flag}`)]),
  ...routes,
];

const surfaceOf = (earlier) => JSON.parse(readFileSync(inRelease(earlier, 'surface.json'), 'utf8'));

/** The list of what the release offers, once its parts are known to use all that earlier releases' parts do not. */
async function saveSurface(product, observations) {
  const surface = { commands: await listCommands(product), routes: await listRoutes(checkout) };
  const lines = observations.flatMap(({ commandLines }) => commandLines).filter((line) => !line.includes('--help'));
  const used = new Set([
    ...versionsBefore(version).map(surfaceOf).flatMap(entriesOf),
    ...lines.flatMap(([command, ...rest]) => [command, ...rest.map((flag) => `${command} ${flag}`)]),
    ...observations.flatMap(({ results }) => Object.keys(results)),
  ]);
  const unused = entriesOf(surface).filter((each) => !used.has(each));
  refuseIfAny(unused, 'No part uses these');
  save('surface.json', surface);
}

async function recordPart(setting, part) {
  const { default: exercise } = await import(`./releases/${version}/parts/${part}.ts`);
  const observed = await observe(setting, exercise);
  save(`recorded/${part}.json`, contractOf(observed));
  return observed;
}

const built = JSON.parse(readFileSync(join(checkout, 'package.json'), 'utf8')).version;
if (built !== version) throw new Error(`${checkout} is release ${built}, not ${version}.`);

const browser = await chromium.launch({ executablePath: findChromium() });
try {
  const setting = { checkout, version, browser };
  if (!existsSync(join(release, 'frozen'))) await observe(setting, freeze);
  mkdirSync(join(release, 'recorded'), { recursive: true });
  const parts = named.length > 0 ? named : readdirSync(join(release, 'parts')).map((file) => basename(file, '.ts'));
  const recordings = parts.map((part) => recordPart(setting, part));
  // One part's failure must wait for the others to stop their servers.
  await Promise.allSettled(recordings);
  const observations = await Promise.all(recordings);
  if (named.length === 0) await observe(setting, (product) => saveSurface(product, observations));
} finally {
  await browser.close();
}
