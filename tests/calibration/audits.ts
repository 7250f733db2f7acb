// The audits that are calibrated. Raters err on 10% of labels, and a case gets two and a third where they differ.
import { simulateScores, simulateWinRates } from '../support/audit-simulation.ts';

const scores = (design) => () => simulateScores(design, 700);
const winRates = (design) => () => simulateWinRates(design, 200);

const grid = (name, simulation, errors, counts) =>
  errors.flatMap((error) =>
    counts.map((labels) => ({
      name: `${name}, ${100 * error}%`,
      labels,
      draws: [false, true].map((stratified) => simulation({ error, labels, stratified })),
      holdsTruth: true,
    })),
  );

const atRandom = (name, simulation, design, holdsTruth) => ({
  name,
  labels: design.labels,
  draws: [simulation(design)],
  holdsTruth,
});

const NEAR_THE_TOP = { error: 0.03, labels: 100, shares: [0.92, 0.08, 0] };

/** Every interval must hold what such raters would give. Where `holdsTruth`, it must hold the true value too. */
export const AUDITS = [
  ...grid('MSR', scores, [0.03, 0.1, 0.2], [30, 100, 300]),
  ...grid('Win rates', winRates, [0.1, 0.3], [60, 200]),
  atRandom('Win rates with no ties, 30%', winRates, { error: 0.3, labels: 100, ties: 0 }, true),
  atRandom('MSR, 10%, in 30 clusters', scores, { error: 0.1, labels: 300, clusters: 30 }, true),
  atRandom('MSR, 10%, raters never err', scores, { error: 0.1, labels: 100, peopleError: 0 }, true),
  atRandom('MSR of 92, 3%', scores, NEAR_THE_TOP, true),
  atRandom('The same, raters err on 20%', scores, { ...NEAR_THE_TOP, peopleError: 0.2 }, false),
  atRandom('The same, one label a case', scores, { ...NEAR_THE_TOP, peopleError: 0.2, oneLabel: true }, false),
];
