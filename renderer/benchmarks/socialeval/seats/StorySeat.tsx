import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { StoryView } from '../../../../shared/benchmarks/socialeval/story.ts';
import type { Move } from '../../../../shared/play/episode.ts';
import type { SeatProps } from '../../../rater/play/seat-screen.ts';
import { Blocks } from '../../../ui/Blocks.tsx';
import { EnterKey } from '../../../ui/EnterKey.tsx';
import { useKeys } from '../../../ui/keys.ts';
import { LANGUAGE_TAGS } from '../../../ui/language/LanguageSwitch.tsx';
import { Problem } from '../../../ui/states.tsx';
import { useStoryStrings } from './strings.ts';

type StoryProps = Omit<SeatProps<StoryView>, 'send' | 'practice'> & { send(move: Move): unknown };

function Characters({ view: { you, cast, language } }: { view: StoryView }) {
  const t = useStoryStrings();
  const lang = LANGUAGE_TAGS[language];
  const own = (['goal', 'about', 'secret'] as const).filter((field) => you[field] !== '');
  return (
    // It scrolls by itself, so the keyboard must be able to reach it.
    <section className="story-characters stack" aria-label={t('characters')} tabIndex={0}>
      <h2>{t('youAre', { name: you.name })}</h2>
      {own.map((field) => (
        <div key={field} className={field === 'goal' ? 'story-goal' : undefined}>
          <h3>{t(field)}</h3>
          <p lang={lang}>{you[field]}</p>
        </div>
      ))}
      {cast.length > 0 && <h3 className="block-heading">{t('cast')}</h3>}
      {cast.map(({ name, about }) => (
        <p key={name} lang={lang}>
          <strong>{name}</strong> {about}
        </p>
      ))}
    </section>
  );
}

/** A choice cannot be taken back, so it takes two steps: pick, then confirm. */
function Choices({ view: { choices, language }, active, send, problem }: StoryProps) {
  const t = useStoryStrings();
  const [picked, setPicked] = useState<string | null>(null);
  const group = useRef<HTMLFieldSetElement>(null);
  const confirm = () => picked !== null && void send({ tool: 'choose', args: { choice: picked } });
  useKeys((key) => {
    const radio = /^[1-9]$/.test(key) && group.current?.querySelectorAll('input')[Number(key) - 1];
    if (!active || !(radio || key === 'Enter')) return false;
    if (radio) {
      radio.focus();
      radio.click();
    } else confirm();
    return true;
  });
  return (
    <fieldset ref={group} className="story-choices stack" disabled={!active}>
      <legend>{t('ask')}</legend>
      {choices.map(({ id, text }, place) => (
        <label key={id}>
          <input type="radio" name="story-choice" checked={picked === id} onChange={() => setPicked(id)} />
          <span lang={text ? LANGUAGE_TAGS[language] : undefined}>{text || t('silence')}</span>
          {place < 9 && <kbd aria-hidden>{place + 1}</kbd>}
        </label>
      ))}
      <Problem>{problem}</Problem>
      <div className="row">
        <button type="button" className="primary" disabled={picked === null} onClick={confirm}>
          {t('confirm')} <EnterKey />
        </button>
        <span className="muted">{t('noGoingBack')}</span>
      </div>
    </fieldset>
  );
}

/** `children` follow the ending. */
export function StorySeat({ children, ...props }: StoryProps & { children?: ReactNode }) {
  const t = useStoryStrings();
  const { view, active } = props;
  const { scenes, choices, you, language } = view;
  const latest = useRef<HTMLDivElement>(null);
  const wasActive = useRef(active);
  useEffect(() => {
    // Reading goes on from the new scene. A replay is left where its reader has it.
    if (!wasActive.current || scenes.length === 1) return;
    latest.current?.focus({ preventScroll: true });
    latest.current?.scrollIntoView({ block: 'start' });
  }, [scenes.length]);
  return (
    <div className="story">
      <Characters view={view} />
      <section className="stack loose" aria-label={t('story')}>
        {scenes.map(({ lines, said }, index) => (
          <div
            key={index}
            ref={index === scenes.length - 1 ? latest : null}
            className="story-scene stack"
            tabIndex={-1}
            lang={LANGUAGE_TAGS[language]}
          >
            <Blocks blocks={[{ kind: 'transcript', lines }]} />
            {said !== null && (
              <div className="story-said">
                <Blocks blocks={[{ kind: 'transcript', lines: [{ speaker: you.name, text: said || t('silence') }] }]} />
              </div>
            )}
          </div>
        ))}
        {choices.length > 0 ? (
          <Choices key={scenes.length} {...props} />
        ) : (
          <div className="story-end stack">
            <p>{t('end')}</p>
            {children}
          </div>
        )}
      </section>
    </div>
  );
}
