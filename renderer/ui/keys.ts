import { useEffectEvent, useLayoutEffect } from 'react';
import { useAppearance } from './appearance.ts';

const TYPING = 'textarea, select, input:not([type="checkbox"], [type="radio"])';

function isShortcut(event: KeyboardEvent): boolean {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return false;
  if (document.querySelector('dialog[open]')) return false;
  const target = event.target instanceof Element ? event.target : null;
  if (target?.matches(TYPING)) return false;
  if (event.key === 'Enter') return !target?.matches('button, a, summary');
  return event.key.length > 1 || useAppearance.getState().singleKeys;
}

/** Calls `handle` with each shortcut key, letters in lower case. It returns whether it used the key. */
export function useKeys(handle: (key: string) => boolean): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (isShortcut(event) && handle(key)) event.preventDefault();
  });
  // Before the first paint, so that no key is lost on a screen that is already in view.
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent) => onKeyDown(event);
    document.addEventListener('keydown', listener);
    return () => document.removeEventListener('keydown', listener);
  }, []);
}

/** As `useKeys`, from a table of keys and what they do. */
export function useShortcuts(actions: Readonly<Record<string, () => void>>): void {
  useKeys((key) => {
    if (!Object.hasOwn(actions, key)) return false;
    actions[key]?.();
    return true;
  });
}
