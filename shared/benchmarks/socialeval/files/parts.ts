import { z } from 'zod';
import { UserError } from '../../../errors.ts';
import type { TranscriptLine } from '../../../nouns/item.ts';
import { isRecord } from '../../../tables/table.ts';
import { foldLabel } from '../../../text.ts';
import type { NoteDefect } from '../defects.ts';
import { lettersOf, type StoryLanguage } from '../taxonomy.ts';
import type { Character, Protagonist } from '../tree.ts';

export function parseOrExplain<Schema extends z.ZodType>(schema: Schema, data: unknown): z.output<Schema> {
  const parsed = schema.safeParse(data);
  if (parsed.success) return parsed.data;
  const { path, message } = parsed.error.issues[0]!;
  throw new UserError('bad-input', `${path.length > 0 ? `${z.core.toDotPath(path)}: ` : ''}${message}.`);
}

/** Absent text is blank. */
export const Text = z
  .union([z.string(), z.number()], 'expected text')
  .nullish()
  .transform((text) => String(text ?? '').trim());

export const listOf = <Schema extends z.ZodType>(schema: Schema) =>
  z
    .array(schema)
    .nullish()
    .transform((list) => list ?? []);

export const Labels = z.union([listOf(z.string()), z.string().transform((label) => [label])]);

export const RawProfile = z.looseObject({
  name: Text,
  'public profile': z.string().trim().nullish(),
  profile: Text,
  'private profile': Text,
  goal: Text,
});
type RawProfile = z.infer<typeof RawProfile>;

export const RawLine = z.object({ role: Text, content: Text, profile: RawProfile.nullish() });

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
export function readDialog(dialog: readonly z.infer<typeof RawLine>[], note: NoteDefect) {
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

export const countHan = (text: string): number => text.match(/\p{Script=Han}/gu)?.length ?? 0;

/** By the file's name where that says, and otherwise by the script of `sample`. */
export function languageOf(fileName: string, sample: string): StoryLanguage {
  const named = /(?:^|[_\-.])(cn|zh|en)[_\-.][^/]*$/i.exec(fileName.split('/').at(-1)!)?.[1]?.toLowerCase();
  if (named) return named === 'en' ? 'en' : 'zh';
  return countHan(sample) > sample.length / 5 ? 'zh' : 'en';
}

/** One language's part of a file. */
export interface Version {
  data: unknown;
  /** Null where the layout does not say. */
  language: StoryLanguage | null;
}

/** Takes either layout apart: each entry has one story or question, in one language or in both. */
export function entriesOf(data: unknown): { id: string | null; versions: Version[] }[] {
  return (Array.isArray(data) ? data : [data]).map((entry: unknown) => {
    const fields = isRecord(entry) ? entry : {};
    const id = Text.safeParse(fields.data_id).data || null;
    const versions: Version[] = [];
    if (fields.cn_data) versions.push({ data: fields.cn_data, language: 'zh' });
    if (fields.en_data) versions.push({ data: fields.en_data, language: 'en' });
    return { id, versions: versions.length > 0 ? versions : [{ data: entry, language: null }] };
  });
}

/** Whether any of the first few entries passes `test`; one bad entry at the top must not hide what a file is. */
export const holds = (data: unknown, test: (fields: Record<string, unknown>) => boolean): boolean =>
  entriesOf(Array.isArray(data) ? data.slice(0, 5) : data).some(({ versions }) =>
    versions.some((version) => isRecord(version.data) && test(version.data)),
  );

/** As the benchmark writes a language in its names. */
export const suffixOf = (language: StoryLanguage): string => (language === 'zh' ? 'cn' : 'en');
