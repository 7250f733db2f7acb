import { useState } from 'react';
import { app } from '../api/client.ts';
import { useAction } from '../api/hooks.ts';
import { useShortcuts } from '../ui/keys.ts';
import { goTo, hrefTo, useRoute } from '../ui/route.tsx';
import { type Shortcut, ShortcutSheet } from '../ui/ShortcutSheet.tsx';
import { Problem } from '../ui/states.tsx';
import { SCREENS } from './screens.ts';

const SHORTCUTS: Shortcut[] = [
  ['[ ]', 'Previous and next screen'],
  ['/', 'Search, on the Items screen'],
  ['J K', 'Next and previous item, on the Items screen'],
  ['?', 'This list'],
];

export function StudyFrame({ study }: { study: { name: string; path: string } }) {
  const path = useRoute(({ screen }) => screen);
  const screen = SCREENS.find((candidate) => candidate.path === path) ?? SCREENS[0];
  const [showsKeys, setShowsKeys] = useState(false);
  const closing = useAction();
  const step = (by: number) => goTo(SCREENS.at((SCREENS.indexOf(screen) + by) % SCREENS.length)?.path ?? '');
  useShortcuts({ '?': () => setShowsKeys(true), '[': () => step(-1), ']': () => step(1) });

  return (
    <div className="study-frame">
      <title>{`${screen.title} · ${study.name} · Juryroom`}</title>
      <nav className="sidebar" aria-label="Study">
        <div className="brand" title={study.path}>
          <img src="/icon.svg" alt="" width={24} height={24} />
          <strong className="truncate">{study.name}</strong>
        </div>
        {[...Map.groupBy(SCREENS, ({ group }) => group)].map(([group, screens]) => (
          <div key={group} className="sidebar-group">
            <span className="caption">{group}</span>
            {screens.map((each) => (
              <a key={each.path} href={hrefTo(each.path)} aria-current={each === screen ? 'page' : undefined}>
                {each.title}
              </a>
            ))}
          </div>
        ))}
        <div className="sidebar-group sidebar-foot">
          <button type="button" className="quiet" onClick={() => setShowsKeys(true)}>
            Keys and theme <kbd aria-hidden>?</kbd>
          </button>
          <button
            type="button"
            className="quiet"
            onClick={() => closing.run(() => app.closeStudy({}).then(() => goTo('')))}
          >
            Switch study
          </button>
        </div>
      </nav>
      <main key={screen.path}>
        <Problem>{closing.error}</Problem>
        <screen.component />
      </main>
      {showsKeys && <ShortcutSheet shortcuts={SHORTCUTS} onClose={() => setShowsKeys(false)} />}
    </div>
  );
}
