import { correctScores } from '../../shared/audit/correction.ts';
import { drawSample, stratify } from '../../shared/audit/sample.ts';
import { seededRandom } from '../../shared/random.ts';
import { caseOf, MSR, sheetOf, VERDICTS } from './audit.ts';

const TRUE_SHARES = [0.5, 0.4, 0.1];
const TRUE_MSR = 100 * 0.5 + 75 * 0.1;

/**
 * Audits a new set of replies in each run. The judge errs on the share `error` of them: if `lenient`, always by calling
 * a wrong reply correct, and otherwise in any direction. Returns how often each interval held the true MSR.
 */
export function simulateAudits({ error, lenient = true, stratified, labels, replies = 3000, runs = 100 }) {
  const tally = { corrected: 0, judged: 0, given: 0, width: 0, bias: 0 };
  for (let run = 0; run < runs; run++) {
    const random = seededRandom('simulation', error, labels, run);
    const cases = Array.from({ length: replies }, (_, at) => {
      const roll = random();
      const truth = roll < TRUE_SHARES[0] ? 0 : roll < TRUE_SHARES[0] + TRUE_SHARES[1] ? 1 : 2;
      const errs = lenient ? truth === 1 && random() < error / TRUE_SHARES[1] : random() < error;
      const verdict = !errs ? truth : lenient ? 0 : (truth + 1 + Math.floor(2 * random())) % 3;
      return caseOf(String(1e6 + at), VERDICTS[verdict], { truth: VERDICTS[truth] });
    });
    const strata = stratify(cases, { judge: 'judge', strata: stratified ? [{ by: 'verdict', dimension: 'd' }] : [] });
    const sample = drawSample(strata, labels, random).map(({ member, probability }) => [
      member,
      [member.truth],
      1 / probability,
    ]);
    const [model] = correctScores(sheetOf(cases, sample), 'judge', MSR, {
      seed: run,
      replicates: 400,
      byVerdict: stratified,
    }).models;
    const holds = ({ low, high }) => Number(low <= TRUE_MSR && TRUE_MSR <= high);
    tally.judged += holds(model.judged);
    if (model.corrected.value === null) continue;
    tally.given++;
    tally.corrected += holds(model.corrected);
    tally.width += model.corrected.high - model.corrected.low;
    tally.bias += model.corrected.value - TRUE_MSR;
  }
  const { corrected, judged, given, width, bias } = tally;
  return {
    corrected: corrected / given,
    judged: judged / runs,
    given: given / runs,
    width: width / given,
    bias: bias / given,
  };
}
