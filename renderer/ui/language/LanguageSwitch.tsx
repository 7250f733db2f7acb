import { Language } from '../../../shared/people/language.ts';
import { withStorage } from '../storage.ts';
import { i18n, useLanguage } from './strings.ts';

export const LANGUAGE_TAGS = { en: 'en', zh: 'zh-Hans' } as const satisfies Record<Language, string>;

/** Where this person's choice is kept. Several people may use one browser, and none must get another's. */
let storageKey: string | null = null;

function speak(language: Language): void {
  void i18n.changeLanguage(language);
  document.documentElement.lang = LANGUAGE_TAGS[language];
}

/** For raters' pages: the language that this person last chose, else the browser's. The owner's screens stay in English. */
export function speakRatersLanguage(person?: string): void {
  storageKey = person === undefined ? null : `juryroom-language ${person}`;
  const chosen = Language.safeParse(withStorage((storage) => storageKey && storage.getItem(storageKey))).data;
  speak(chosen ?? (navigator.language.startsWith('zh') ? 'zh' : 'en'));
}

/** Named in the language that it leads to, for someone who cannot read the one on screen. */
export function LanguageSwitch() {
  const other = useLanguage() === 'en' ? 'zh' : 'en';
  function choose() {
    withStorage((storage) => storageKey && storage.setItem(storageKey, other));
    speak(other);
  }
  return (
    <button
      type="button"
      className="quiet"
      lang={LANGUAGE_TAGS[other]}
      onMouseDown={(event) => event.preventDefault()}
      onClick={choose}
    >
      {other === 'zh' ? '中文' : 'English'}
    </button>
  );
}
