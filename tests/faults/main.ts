// `npm run faults`: the long form of the kill tests. It stops at the first write that is missing.
import { formatTable } from '../../main/cli/output.ts';
import { seededRandom } from '../../shared/random.ts';
import { SCENARIOS } from './kills.ts';

const KILLS_EACH = Math.ceil(100 / Object.keys(SCENARIOS).length);

const rows = [];
for (const [name, prepare] of Object.entries(SCENARIOS)) {
  const [round, random] = [await prepare(), seededRandom(1, name)];
  let [kills, checked] = [0, 0];
  // A command that finishes before its kill is checked too, but does not count.
  for (let rounds = 0; kills < KILLS_EACH && rounds < 3 * KILLS_EACH; rounds++) {
    const outcome = await round(random);
    kills += Number(outcome.killed);
    checked += outcome.checked;
  }
  rows.push([name, String(kills), checked.toLocaleString('en-US')]);
}
console.log(formatTable(['killed while', 'kills', 'writes checked'], rows));
