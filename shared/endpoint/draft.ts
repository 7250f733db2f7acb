import { readJson } from '../json.ts';
import type { Shape } from './form.ts';

/** What has been typed into a form: a control's text, or one draft for each entry of a list or field of a group. */
export type Draft = string | readonly Draft[];

export const partsOf = (draft: Draft): readonly Draft[] => (typeof draft === 'string' ? [] : draft);

export interface Fault {
  field: string;
  cause: 'missing' | 'notNumber' | 'notJson';
}

const isBlank = (draft: Draft): boolean => (typeof draft === 'string' ? draft.trim() === '' : draft.every(isBlank));

/** The value that a draft stands for, which means something only if there are no faults. */
export function readDraft(form: Shape, whole: Draft, title: string): { value: unknown; faults: Fault[] } {
  const faults: Fault[] = [];
  function read(shape: Shape, draft: Draft, field: string): unknown {
    const fail = (cause: Fault['cause']) => void faults.push({ field, cause });
    if (shape.kind === 'list') return partsOf(draft).map((entry) => read(shape.item, entry, field));
    if (shape.kind === 'group') {
      const entries = shape.fields.flatMap(({ name, blank, shape: inner }, index) => {
        const part = partsOf(draft)[index] ?? '';
        if (blank !== 'refused' && isBlank(part)) return blank === 'null' ? [[name, null]] : [];
        return [[name, read(inner, part, name)]];
      });
      return Object.fromEntries(entries);
    }
    const text = typeof draft === 'string' ? draft.trim() : '';
    if (text === '') return fail('missing');
    if (shape.kind === 'choice') return shape.options[Number(text)];
    if (shape.kind === 'text') return text;
    if (shape.kind === 'number') return /^\s*[+-]?(\d+\.?\d*|\.\d+)\s*$/.test(text) ? Number(text) : fail('notNumber');
    const value = readJson(text);
    return value === undefined ? fail('notJson') : value;
  }
  return { value: read(form, whole, title), faults };
}
