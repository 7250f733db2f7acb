import { isRecord } from '../../../tables/table.ts';
import type { StoryLanguage } from '../taxonomy.ts';
import { Text } from './fields.ts';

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
