// npm run bench [-- ROW... --scale N]. Each file in rows/ is one row: it exports `title`, `floor`, `target` (the most
// that work may cost, in floors, or a function of the scale) and `measure({ scale, runs, folder, study, labels })`, which
// returns both times in ms. A row of an odd shape has `isOneSize`, and is measured at the first scale alone.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { formatTable, print, warn } from '../../main/app/cli/output.ts';
import { generateEpisodes, generateLabels, generateStudy } from './generate.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { scale: { type: 'string', multiple: true, default: ['1', '10'] }, within: { type: 'string' } },
});
const loadRow = (name) => import(`./rows/${name}.ts`);
const inOwnProcess = (...args) =>
  execFileSync(process.execPath, ['--expose-gc', ...args], { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });

/** Runs in a process of its own, so that no row inherits another's heap or compiled code. */
async function measureRow(name, scale, folder) {
  const made = (file, generate) => {
    const path = join(folder, file);
    if (!existsSync(path)) generate(path);
    return path;
  };
  const shapes = {
    ordinary: (path) => generateStudy(path, scale),
    facet: (path) => generateStudy(path, scale, { sources: 5000 }),
    sets: (path) => generateStudy(path, scale, { sets: 100 }),
    episodes: (path) => generateEpisodes(path, 20_000 * scale),
  };
  const study = (shape = 'ordinary') => made(`${shape}-${scale}.jury`, shapes[shape]);
  const labels = (count) => made(`labels-${count}.csv`, (path) => generateLabels(path, count));
  print(JSON.stringify(await (await loadRow(name)).measure({ scale, runs: scale > 1 ? 2 : 3, folder, study, labels })));
}

async function measureAll(names, scales) {
  const folder = mkdtempSync(join(tmpdir(), 'juryroom-bench-'));
  const lines = [];
  try {
    for (const name of names) {
      const { title, floor, target, isOneSize = false, unit = 'ms' } = await loadRow(name);
      for (const scale of isOneSize ? scales.slice(0, 1) : scales) {
        warn(`Measuring ${name} at ${scale} times paper size…`);
        const times = JSON.parse(inOwnProcess(import.meta.filename, name, '--scale', scale, '--within', folder));
        const ratio = times.work / times.floor;
        const figures = [`${times.work.toFixed(1)} ${unit}`, `${times.floor.toFixed(1)} ${unit}`, ratio.toFixed(2)];
        const most = typeof target === 'function' ? target(Number(scale)) : target;
        const verdict = most === null ? [] : [String(most), ratio <= most ? 'met' : 'MISSED'];
        lines.push([title, times.size, floor, ...figures, ...verdict]);
      }
    }
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
  print(`Node ${process.version}, ${cpus().length} cores, ${cpus()[0]?.model}`);
  print(formatTable(['work', 'size', 'floor', 'measured', 'its floor', 'ratio', 'target', ''], lines, 3));
}

const known = readdirSync(join(import.meta.dirname, 'rows')).map((file) => basename(file, '.ts'));
if (positionals.some((name) => !known.includes(name)) || values.scale.some((scale) => !/^[1-9]\d*$/.test(scale))) {
  warn(`The rows are ${known.join(', ')}, and --scale takes a whole number.`);
  process.exitCode = 2;
} else if (values.within) await measureRow(positionals[0], Number(values.scale[0]), values.within);
else await measureAll(positionals.length > 0 ? positionals : known, values.scale);
