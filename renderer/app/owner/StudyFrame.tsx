import { useState } from 'react';
import { app, owner } from '../../api/client.ts';
import { useQuery } from '../../api/hooks.ts';
import { openHelp } from '../../owner/help/help-store.ts';
import { NextStepLink } from '../../owner/home/NextStepLink.tsx';
import { PLACES } from '../../owner/parts/screen.ts';
import { UndoNotice } from '../../owner/parts/undo.tsx';
import { UnsavedNotices } from '../../owner/parts/unsaved.tsx';
import { ActionButton } from '../../ui/ActionButton.tsx';
import { useShortcuts } from '../../ui/keys.ts';
import { TabTitle } from '../../ui/layout.tsx';
import { goTo, hrefTo, useRoute } from '../../ui/route.tsx';
import { type Shortcut, ShortcutSheet } from '../../ui/ShortcutSheet.tsx';
import { Palette, usePaletteKey } from './Palette.tsx';
import { PlaceTabs } from './PlaceTabs.tsx';
import { SCREENS } from './screens.ts';

const SHORTCUTS: Shortcut[] = [
  ['Ctrl K', 'Go to any tab, set, rater or item, or run an action (⌘ K on a Mac)'],
  ['[ ]', 'Previous and next tab'],
  ['/', 'Search, under Items'],
  ['J K', 'Next and previous item, under Items'],
  ['?', 'This list'],
];

const IN_ORDER = PLACES.flatMap((name) => SCREENS.filter(({ place }) => place === name));

export function StudyFrame({ study }: { study: { name: string; path: string } }) {
  const path = useRoute(({ screen }) => screen);
  const screen = SCREENS.find((candidate) => candidate.path === path) ?? SCREENS[0];
  const { data: contents } = useQuery(owner.describeContents, {});
  const shown = IN_ORDER.filter((tab) => tab === screen || !tab.shownIf || (contents && tab.shownIf(contents)));
  const opening = [...shown.filter(({ firstFor }) => firstFor && firstFor === contents?.job), ...shown, ...SCREENS];
  const [showsKeys, setShowsKeys] = useState(false);
  const [showsPalette, setShowsPalette] = useState(false);
  usePaletteKey(() => setShowsPalette(true));
  const step = (by: number) => goTo(shown.at((shown.indexOf(screen) + by) % shown.length)!.path);
  useShortcuts({ '?': () => setShowsKeys(true), '[': () => step(-1), ']': () => step(1) });

  return (
    <div className="study-frame">
      <title>{`${screen.title} · ${study.name} · Juryroom`}</title>
      <nav className="sidebar" aria-label="Study">
        <div className="brand" title={study.path}>
          <img src="/icon.svg" alt="" width={24} height={24} />
          <strong className="truncate">{study.name}</strong>
        </div>
        {PLACES.map((place) => (
          <a
            key={place}
            href={hrefTo(opening.find((tab) => tab.place === place)!.path)}
            aria-current={place === screen.place ? 'page' : undefined}
            data-repeatable
          >
            {place}
          </a>
        ))}
        <div className="sidebar-foot">
          <button type="button" className="quiet" onClick={openHelp}>
            Help
          </button>
          <button type="button" className="quiet" onClick={() => setShowsPalette(true)}>
            Go to <kbd aria-hidden>Ctrl K</kbd>
          </button>
          <button type="button" className="quiet" onClick={() => setShowsKeys(true)}>
            Keys and theme <kbd aria-hidden>?</kbd>
          </button>
          <ActionButton className="quiet" run={() => app.closeStudy({}).then(() => goTo(''))}>
            Switch study
          </ActionButton>
        </div>
      </nav>
      <div className="place">
        {screen.place !== 'Home' && (
          <header className="place-header">
            <PlaceTabs
              current={screen}
              shown={shown}
              offered={contents ? IN_ORDER.filter((tab) => tab.offer && !shown.includes(tab)) : []}
            />
            <NextStepLink current={screen} />
          </header>
        )}
        <main key={screen.path}>
          <UnsavedNotices current={screen.path} />
          <TabTitle value={screen.title}>
            <screen.component />
          </TabTitle>
          <UndoNotice />
        </main>
      </div>
      {showsPalette && <Palette shown={shown} onClose={() => setShowsPalette(false)} />}
      {showsKeys && <ShortcutSheet shortcuts={SHORTCUTS} onClose={() => setShowsKeys(false)} />}
    </div>
  );
}
