import type { TranscriptLine } from '../../../nouns/item.ts';
import { foldLabel } from '../../../text.ts';
import type { NoteDefect } from '../defects.ts';
import { lettersOf } from '../taxonomy.ts';
import type { Character, Protagonist } from '../tree.ts';
import type { RawLine, RawProfile } from './fields.ts';

export const isForkJoin = (key: string) => /^for[a-z]?join$/.test(lettersOf(key));

export function readCharacter(raw: RawProfile, note: NoteDefect): Character {
  if (Object.keys(raw).some(isForkJoin)) note('fork-join marker');
  if (typeof raw['public profile'] !== 'string') note('profile without public text');
  return { name: raw.name, about: raw['public profile'] || raw.profile };
}

export const readProtagonist = (raw: RawProfile, note: NoteDefect): Protagonist => ({
  ...readCharacter(raw, note),
  secret: raw['private profile'],
  goal: raw.goal,
});

/** The lines to show, and who enters. Labels and markers that slipped in among the lines are left out. */
export function readDialog(dialog: readonly RawLine[], note: NoteDefect) {
  const enters = dialog.flatMap(({ profile }) => (profile ? [readCharacter(profile, note)] : []));
  const lines: TranscriptLine[] = [];
  for (const { role, content: text } of dialog) {
    if (/^goal(achievement)?$/.test(lettersOf(role))) note('goal label in dialog');
    else if (isForkJoin(role)) note('fork-join marker');
    else if (text !== '') lines.push(/^(|content|descrip?tion)$/i.test(role) ? { text } : { speaker: role, text });
  }
  return { enters, lines };
}

export const questionText = (raw: string): string => raw.replaceAll('#question#', '').split('#skill#')[0]!.trim();

export function distinctWrongAnswers(right: string, wrong: readonly string[], note: NoteDefect): string[] {
  const seen = new Set([foldLabel(right)]);
  return wrong.filter((text) => {
    const isNew = text !== '' && !seen.has(foldLabel(text));
    if (!isNew) note(text === '' ? 'empty distractor' : 'repeated answer');
    seen.add(foldLabel(text));
    return isNew;
  });
}
