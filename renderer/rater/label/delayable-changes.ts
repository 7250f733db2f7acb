/** Long enough for a save to go through, and too short to be seen. */
const DELAY_MS = 25;

/**
 * Once a key has changed the page, Chromium holds back the server's reply until that has been painted, which costs a
 * frame. So what a deciding press sets is in the store at once, but on screen only with the next change.
 */
export function withDelayableChanges<State extends object>(
  setAndShow: (change: Partial<State>) => void,
  get: () => State,
) {
  let isDelaying = false;

  function set(change: Partial<State>): void {
    if (isDelaying) Object.assign(get(), change);
    else setAndShow(change);
  }

  function showThisPressLater(): void {
    isDelaying = true;
    queueMicrotask(() => (isDelaying = false));
    setTimeout(() => setAndShow({}), DELAY_MS);
  }

  return { set, showThisPressLater };
}
