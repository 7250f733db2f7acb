/** A `ref` for the control that a new screen's keyboard focus should start on. */
export const focusOnShow = (element: HTMLElement | null): void => element?.focus();

/** A `ref` for what must be seen once it appears. */
export const scrollOnShow = (element: HTMLElement | null): void => void element?.scrollIntoView({ block: 'nearest' });
