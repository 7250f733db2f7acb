// Two copies of a study go on to give the same row ids to different things. These are what each is known by across copies.
import { createHmac } from 'node:crypto';
import { z } from 'zod';
import { storedAs } from '../../shared/nouns/question.ts';
import type { Item } from '../../shared/nouns/item.ts';
import { RaterKind } from '../../shared/nouns/rater.ts';
import { type ItemSet, questionsEverAsked } from '../../shared/nouns/set.ts';
import { amendmentsOfKind, formerTexts } from './amendments.ts';
import { sha256 } from './digest.ts';
import { listGuidelines } from './guidelines.ts';
import { textDigestOf } from './handouts.ts';
import { nameAlias } from './rater-aliases.ts';
import { studyId } from './settings.ts';
import type { Study } from './study.ts';

const Texts = z.array(z.string());
const digestOf = (text: string) => sha256(text, 'base64url').slice(0, 16);

export const RaterTraces = z.object({
  id: z.int(),
  kind: RaterKind,
  unnamed: z.boolean(),
  /** The present one first. */
  names: z.tuple([z.string()], z.string()),
  /** Digests of the ids that other tools' files know them by. */
  aliases: Texts,
  /** Digests of what is theirs alone: their link, their packets and a participant id. */
  holdings: Texts,
});
export type RaterTraces = z.infer<typeof RaterTraces>;

export function traceRater(study: Study, id: number): RaterTraces {
  const select = study.sql<{ name: string; kind: RaterKind; unnamed: number }>(
    'SELECT name, kind, unnamed FROM rater WHERE id = ?',
  );
  const { name, kind, unnamed } = select.get(id)!;
  const aliases = study.sql<string>('SELECT alias FROM rater_alias WHERE rater_id = ?').pluck().all(id);
  const holdings = study.sql<string>(`
    SELECT link FROM rater WHERE id = :id AND link IS NOT NULL
    UNION SELECT id FROM packet WHERE rater_id = :id UNION SELECT id FROM copy_packet WHERE rater_id = :id
    UNION SELECT lower(participant_id) FROM participant WHERE rater_id = :id AND participant_id IS NOT NULL`);
  const prefix = nameAlias('');
  return {
    id,
    kind,
    unnamed: unnamed === 1,
    names: [name, ...aliases.flatMap((alias) => (alias.startsWith(prefix) ? alias.slice(prefix.length) : []))],
    aliases: aliases.filter((alias) => !alias.includes(':')),
    holdings: holdings.pluck().all({ id }).map(digestOf),
  };
}

/** Short, and keyed by the study: enough to know a name again, and no way to read one. */
export const erasureDigests = (study: Study, namesOrAliases: readonly string[]): string[] =>
  namesOrAliases.map((text) => createHmac('sha256', studyId.read(study)).update(text).digest('hex').slice(0, 8));

/** Whether this study erased a copy's rater: `surely` one of that number and name, or `likely` one known by either alone. */
export function wasErased(study: Study, { id, names, aliases }: RaterTraces): 'surely' | 'likely' | null {
  const select = study.sql<number | null>(`
    SELECT max(former_id = :id AND digest IS NOT NULL) FROM erased_rater
    WHERE iif(digest IS NULL, former_id = :id, digest IN (SELECT value FROM json_each(:digests)))`);
  // Each copy numbers another tool's workers from 1, so their names say nothing.
  const digests = JSON.stringify(erasureDigests(study, aliases.length > 0 ? aliases : names));
  const found = select.pluck().get({ id, digests }) ?? null;
  return found === null ? null : found ? 'surely' : 'likely';
}

/** `texts` are digests of its text, and of any that it was edited from. */
export const ItemTraces = z.object({ id: z.int(), setId: z.int(), key: z.string(), texts: Texts });
export type ItemTraces = z.infer<typeof ItemTraces>;

export const traceItem = (study: Study, { id, setId, key, blocks }: Item): ItemTraces => ({
  id,
  setId,
  key,
  texts: [blocks, ...formerTexts(study, id)].map(textDigestOf),
});

const QuestionTraces = z.object({
  id: z.string(),
  name: z.string(),
  storedAs: z.string(),
  /** The present one first. */
  prompts: z.tuple([z.string()], z.string()),
  respellings: z.array(z.object({ itemId: z.int().nullable(), from: z.string(), to: z.string() })),
});
export type QuestionTraces = z.infer<typeof QuestionTraces>;

export const SetTraces = z.object({
  id: z.int(),
  name: z.string(),
  origin: z.string().nullable(),
  questions: z.array(QuestionTraces),
  /** A digest of each version, from the first. */
  guidelines: Texts,
});
export type SetTraces = z.infer<typeof SetTraces>;

export function traceSet(study: Study, set: ItemSet): SetTraces {
  const [wordings, spellings] = [amendmentsOfKind(study, 'wording'), amendmentsOfKind(study, 'spelling')];
  const questions = questionsEverAsked(set).map((asked): QuestionTraces => {
    const on = (all: typeof wordings) => all.filter(({ setId, question }) => setId === set.id && question === asked.id);
    const earlier = on(wordings).flatMap(({ itemId, before }) => (itemId === null && before ? [before] : []));
    return {
      id: asked.id,
      name: asked.name,
      storedAs: storedAs(asked),
      prompts: [asked.prompt.trim(), ...earlier],
      respellings: on(spellings).map(({ itemId, before, after }) => ({ itemId, from: before!, to: after! })),
    };
  });
  return { id: set.id, name: set.name, origin: set.origin, questions, guidelines: traceGuidelines(study, set.id) };
}

export const traceGuidelines = (study: Study, setId: number): string[] =>
  listGuidelines(study, setId).map(({ ofSet, ofStudy }) => digestOf(JSON.stringify([ofSet, ofStudy.en, ofStudy.zh])));
