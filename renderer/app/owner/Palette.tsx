import { type KeyboardEvent, useEffect, useEffectEvent, useId, useState } from 'react';
import { useAction, useQuery } from '../../api/hooks.ts';
import type { Screen } from '../../owner/parts/screen.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { scrollOnShow } from '../../ui/focus.ts';
import { useSettled } from '../../ui/settled.ts';
import { ActionStatus, Problem } from '../../ui/states.tsx';
import { type Command, findCommands, loadItemCommands, loadNamedCommands } from './commands.ts';

const MOST_LISTED = 50;

/** Ctrl+K or Cmd+K, which work while typing too. An open dialog keeps the keyboard. */
export function usePaletteKey(open: () => void): void {
  const onKeyDown = useEffectEvent((event: globalThis.KeyboardEvent) => {
    if (event.key.toLowerCase() !== 'k' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    if (!document.querySelector('dialog[open]')) open();
  });
  useEffect(() => {
    const listener = (event: globalThis.KeyboardEvent) => onKeyDown(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);
}

export function Palette({ shown, onClose }: { shown: readonly Screen[]; onClose(): void }) {
  const listId = useId();
  const [text, setText] = useState('');
  const [chosen, setChosen] = useState(0);
  const named = useQuery(loadNamedCommands, {});
  const settled = useSettled(text.trim());
  const items = useQuery(loadItemCommands, { text: settled });
  const running = useAction();

  // Items found for an earlier text must not be opened by Enter.
  const isSearching = items.loading || settled !== text.trim();
  const commands = [
    ...findCommands(text, shown, named.data ?? []).slice(0, MOST_LISTED),
    ...(isSearching ? [] : (items.data ?? [])),
  ];

  function run(command: Command | undefined) {
    if (!command) return;
    running.run(
      async (options) => {
        await command.run(options);
        onClose();
      },
      { refresh: command.changes ?? false },
    );
  }

  function onKeyDown(event: KeyboardEvent) {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (by === undefined && event.key !== 'Enter') return;
    event.preventDefault();
    if (by === undefined) run(commands[chosen]);
    else setChosen((chosen + by + commands.length) % Math.max(1, commands.length));
  }

  return (
    <Dialog title="Go to" onClose={onClose}>
      <input
        role="combobox"
        aria-label="A tab, action, set, rater or item"
        placeholder="Type a tab, an action, a set, a rater, or words from an item"
        aria-expanded={commands.length > 0}
        aria-controls={listId}
        aria-activedescendant={commands[chosen] && `${listId}-${chosen}`}
        value={text}
        onChange={(event) => {
          setText(event.target.value);
          setChosen(0);
        }}
        onKeyDown={onKeyDown}
      />
      <ul id={listId} role="listbox" aria-label="Matches" className="plain-list palette" hidden={commands.length === 0}>
        {commands.map((command, place) => (
          <li
            key={place}
            id={`${listId}-${place}`}
            ref={place === chosen ? scrollOnShow : undefined}
            role="option"
            aria-selected={place === chosen}
            onClick={() => run(command)}
          >
            <span className="truncate">{command.title}</span> <span className="caption">{command.note}</span>
          </li>
        ))}
      </ul>
      {commands.length === 0 && (
        <p className="muted" role="status">
          {isSearching ? 'Searching the items…' : 'Nothing in this study matches.'}
        </p>
      )}
      <Problem>{named.error ?? items.error}</Problem>
      <ActionStatus action={running} />
    </Dialog>
  );
}
