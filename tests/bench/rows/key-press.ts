import { FRAME_MS, quantile, timeKeyPresses, withRaterServed } from '../labelling.ts';

export const title = 'key press to next item, p95';
export const floor = 'one frame';
export const target = 2;

export const measure = (given) =>
  withRaterServed(given, async (served) => ({
    work: quantile(await timeKeyPresses(served, (done) => done < 200), 0.95),
    floor: FRAME_MS,
  }));
