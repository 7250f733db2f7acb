/** A `ref` for the control that a new screen's keyboard focus should start on. */
export const focusOnShow = (element: HTMLElement | null): void => element?.focus();
