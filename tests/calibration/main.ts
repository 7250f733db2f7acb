// `npm run calibrate`: prints the figures that baseline.md, judges.md and negotiations.md in docs/reference sum up, and exits 1 if
// any share is out of its bounds. Words after `--`, such as "5 of 5", early, hard, plan, audit or shadowing, pick rows.
import { AUDITS } from './audits.ts';
import {
  COVERAGE_BOUNDS,
  coverageOf,
  HARD_CASES,
  ITEM_COUNTS,
  PANELS,
  PLANS,
  POWER_BOUNDS,
  powerOf,
  SAFE_BOUNDS,
  SKILL_SPREADS,
} from './checks.ts';
import { SHADOWING_DESIGNS, shadowingCoverage } from './shadowing.ts';

/** Small studies are cheap, so more of them are run. */
const studiesOf = (items) => (items < 100 ? 3000 : 2000);

const wanted = process.argv.slice(2);
const isWanted = (name) => wanted.length === 0 || wanted.includes(name);

let faults = 0;

function checked(share, [least, most]) {
  if (share >= least && share <= most) return share.toFixed(1);
  faults++;
  return `${share.toFixed(1)} (OUT OF BOUNDS)`;
}

const printRow = (...cells) => console.log(`| ${cells.join(' | ')} |`);

function printHeader(...titles) {
  console.log();
  printRow(...titles);
  printRow(...titles.map(() => '---'));
}

const coverageCell = (design, bounds) =>
  Object.values(coverageOf(design, studiesOf(design.items)))
    .map((share) => checked(share, bounds))
    .join(', ');

console.log('Coverage in %: the majority, the average person, the gap between them, and the gap of a model.');
printHeader('Raters an item', 's', ...ITEM_COUNTS.map((items) => `${items.toLocaleString('en')} items`));
for (const [votes, people] of PANELS.filter((panel) => isWanted(panel.join(' of ')))) {
  for (const skillSpread of SKILL_SPREADS) {
    const cells = ITEM_COUNTS.map((items) => coverageCell({ votes, people, skillSpread, items }, COVERAGE_BOUNDS));
    printRow(`${votes} of ${people}`, skillSpread, ...cells);
  }
}

printHeader('Stopping early, s = 0.7', '60 items', '1,000 items');
for (const [votes, people] of isWanted('early') ? PANELS : []) {
  const cellFor = (items) => coverageCell({ votes, people, skillSpread: 0.7, items, stopEarly: true }, COVERAGE_BOUNDS);
  printRow(`${votes} of ${people}`, cellFor(60), cellFor(1000));
}

printHeader('Hard case', 'Coverage');
for (const [name, design] of Object.entries(isWanted('hard') ? HARD_CASES : {}))
  printRow(name, coverageCell(design, SAFE_BOUNDS));

printHeader('Shadowing', 'Coverage of the gap');
for (const [name, design] of Object.entries(isWanted('shadowing') ? SHADOWING_DESIGNS : {}))
  printRow(name, checked(shadowingCoverage(design, 1000), SAFE_BOUNDS));

printHeader('Plan for 80% power', 'True gap', 'Items asked for', 'Power');
for (const [name, design] of Object.entries(isWanted('plan') ? PLANS : {})) {
  const { items, power } = powerOf(design, studiesOf(Infinity));
  printRow(name, -design.gaps[0], items, checked(power, POWER_BOUNDS));
}

printHeader('Audit, and the judge’s error', 'Cases', 'At random: raters’, true', 'By verdict: raters’, true');
for (const { name, labels, draws, holdsTruth } of isWanted('audit') ? AUDITS : []) {
  const cells = draws.map((simulate) => {
    const { raters, truth } = simulate();
    return `${checked(raters, COVERAGE_BOUNDS)}, ${holdsTruth ? checked(truth, COVERAGE_BOUNDS) : truth.toFixed(1)}`;
  });
  printRow(name, labels, cells[0], cells[1] ?? '');
}

console.log(faults === 0 ? '\nEvery share is within its bounds.' : `\nOut of bounds: ${faults}.`);
process.exitCode = faults === 0 ? 0 : 1;
