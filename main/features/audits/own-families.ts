import { z } from 'zod';
import { quoted, quotedList } from '../../../shared/text.ts';
import { logChange } from '../../store/owner-log.ts';
import { setting } from '../../store/settings.ts';
import type { Study } from '../../store/study.ts';

/** The writers that the owner says are of each judge's own family. They hold for every audit of that judge. */
export const statedFamilies = setting('own-families', z.array(z.tuple([z.string(), z.array(z.string())])).default([]));

/** `among` are the writers that the owner chose from. What was said of any other stands. */
export function stateOwnFamily(
  study: Study,
  judge: string,
  writers: readonly string[],
  among: readonly string[],
): void {
  study.write(() => {
    const families = new Map(statedFamilies.read(study));
    const own = [...(families.get(judge) ?? []).filter((writer) => !among.includes(writer)), ...writers];
    statedFamilies.write(study, [...families.set(judge, own)]);
    logChange(study, `Set the writers of the family of ${quoted(judge)} to ${quotedList(own) || 'none'}`);
  });
}
