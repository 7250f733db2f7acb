/** The processor time of one call, in milliseconds. Unlike the clock, it leaves out waiting for a busy machine. */
async function processorTime(work) {
  globalThis.gc?.();
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

/** The best time of each piece of work. They take turns, so that a change in the machine's load falls on all alike. */
export async function bestTimes(works, runs) {
  const best = works.map(() => Infinity);
  for (let run = 0; run < runs; run++) {
    for (const [index, work] of works.entries()) best[index] = Math.min(best[index], await processorTime(work));
  }
  return best;
}
