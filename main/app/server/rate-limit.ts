import { UserError } from '../../../shared/errors.ts';

const WINDOW_MS = 60_000;

/** Lets through so many requests a minute. A lecture hall may share one address, and a launch brings hundreds at once. */
export function createRateLimit(most: { fromOne: number; inAll: number }): (address: string | undefined) => void {
  let recent: { at: number; address: string | undefined }[] = [];
  return (address) => {
    const now = Date.now();
    recent = recent.filter(({ at }) => now - at < WINDOW_MS);
    const fromThem = address === undefined ? 0 : recent.filter((each) => each.address === address).length;
    if (fromThem >= most.fromOne || recent.length >= most.inAll) {
      throw new UserError('too-many', 'Many people are joining at once. Please wait a minute, and try again.');
    }
    recent.push({ at: now, address });
  };
}
