import { languageShown, type Wording } from '../../../shared/people/language.ts';
import { LANGUAGE_TAGS } from '../../ui/language/LanguageSwitch.tsx';
import { useLanguage } from '../../ui/language/strings.ts';

export function OwnersWords({ text }: { text: Wording }) {
  const language = languageShown(text, useLanguage());
  return (
    <p className="reading" lang={LANGUAGE_TAGS[language]} dir="auto">
      {text[language]}
    </p>
  );
}
