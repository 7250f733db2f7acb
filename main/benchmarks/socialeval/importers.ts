import { type DefectKind, DEFECTS } from '../../../shared/benchmarks/socialeval/defects.ts';
import { isAbilityFile, readAbilityQuestion } from '../../../shared/benchmarks/socialeval/files/ability-file.ts';
import { isTreeFile, readTree, type ReadTree } from '../../../shared/benchmarks/socialeval/files/tree-file.ts';
import { entriesOf, suffixOf } from '../../../shared/benchmarks/socialeval/files/versions.ts';
import { WORLD_TREE } from '../../../shared/benchmarks/socialeval/game.ts';
import { type AbilityQuestion, abilitySet, itemOf } from '../../../shared/benchmarks/socialeval/questions.ts';
import { groupOf, LANGUAGE_NAMES, StoryLanguage } from '../../../shared/benchmarks/socialeval/taxonomy.ts';
import { isWinnable, type Protagonist } from '../../../shared/benchmarks/socialeval/tree.ts';
import { Refusal, UserError } from '../../../shared/errors.ts';
import { withoutExtension } from '../../../shared/file-stems.ts';
import type { OneQuestionItem } from '../../../shared/nouns/item.ts';
import { onDefaultQuestion } from '../../../shared/nouns/question.ts';
import { quoted } from '../../../shared/text.ts';
import type { Importer } from '../../features/importing/importer.ts';
import type { FilePlan } from '../../features/importing/plan.ts';
import { checkItem } from '../../features/importing/put-item.ts';
import { putTask } from '../../features/playing/import-play.ts';
import { sha256 } from '../../store/digest.ts';
import { treesIn, type TreeTask } from './trees.ts';

const digestOf = (value: unknown) => sha256(JSON.stringify(value));
const storyId = (value: unknown) => `story-${digestOf(value).slice(0, 10)}`;
const stemOf = (fileName: string) => withoutExtension(fileName.split('/').at(-1)!);

/** Plans each entry of either layout as one row, taken whole or not at all. `check` returns what queues its parts. */
function planEntries(
  plan: FilePlan,
  data: unknown,
  check: (entry: ReturnType<typeof entriesOf>[number], row: number) => (() => string)[],
): void {
  const entries = entriesOf(data);
  for (const [index, entry] of entries.entries()) {
    plan.row(Array.isArray(data) ? `entry ${index + 1}` : 'its only entry', entries.length, () => {
      const outcomes = check(entry, index + 1).map((keep) => keep());
      return outcomes.includes('kept') ? 'kept' : outcomes.includes('superseded') ? 'superseded' : 'skipped';
    });
  }
}

function readOrRefuse<Read>(language: StoryLanguage | null, read: () => Read): Read {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    throw new Refusal(
      `${language ? `in ${suffixOf(language)}_data, ` : ''}${error.message} Correct it, or leave it out.`,
    );
  }
}

/** Each language has its own set, so that raters can be given the one that they read, unless the owner names one. */
function checkQuestions(
  plan: FilePlan,
  setStem: string,
  items: readonly (readonly [AbilityQuestion, OneQuestionItem])[],
  row: number,
) {
  const { draft, settings } = plan;
  const byName = Map.groupBy(items, ([{ language }]) => settings.set || `${setStem} (${LANGUAGE_NAMES[language]})`);
  return [...byName].flatMap(([name, members]) => {
    const set = draft.setNamed(name, abilitySet(settings.set ? StoryLanguage.options : [members[0]![0].language]));
    return members.map(([, item]) => checkItem(plan, set, onDefaultQuestion(set.content, item), row).keep);
  });
}

function taskOf(plan: FilePlan, { tree }: ReadTree, name: string, family: string): TreeTask {
  const { language, orientation, protagonist, nodes } = tree;
  const key = digestOf([language, orientation, protagonist, nodes]);
  const trees = treesIn(plan.draft);
  // Known by its content, so that a renamed file adds neither the tree nor its questions again.
  const known = trees.values().find((task) => task.key === key);
  if (known) return known;
  if (trees.has(name)) {
    throw new Refusal(
      `a different tree is already called ${quoted(name)}. Give this one another file name or data_id.`,
    );
  }
  const facets = { language, orientation, group: groupOf(orientation), winnable: isWinnable(tree) ? 'yes' : 'no' };
  return { game: WORLD_TREE, key, name, family, facets, content: tree };
}

function keepTree(plan: FilePlan, task: TreeTask): string {
  const { language, defects } = task.content;
  treesIn(plan.draft).set(task.name, task);
  if (!putTask(plan, task, plan.settings.set || `World trees (${LANGUAGE_NAMES[language]})`).isNew) return 'skipped';
  if (!isWinnable(task.content))
    plan.warn(`the tree ${quoted(task.name)} is unwinnable: none of its endings is a success`);
  const kinds = new Set(defects.map(({ kind }) => kind).filter((kind) => kind !== 'no success ending'));
  if (kinds.size > 0) plan.warn(`read in spite of: ${[...kinds].join(', ')}`);
  return 'kept';
}

function itemsOfTree({ questions }: ReadTree, { name, family, content: { orientation } }: TreeTask) {
  const keys = new Set<string>();
  return questions.map((question) => {
    const plain = `${name}#${question.from}-${question.node}`;
    // Two options of one node may lead to the same place.
    const key = keys.has(plain) ? `${plain}-${keys.size}` : plain;
    keys.add(key);
    return [
      question,
      itemOf(question, { key, story: family, source: 'world trees', facets: { orientation } }),
    ] as const;
  });
}

export const treeImporter: Importer = {
  name: 'SocialEval world trees',
  order: 1,
  recognises: ({ data }) => isTreeFile(data),
  plan({ name, data }, plan) {
    planEntries(plan, data, ({ id, versions }, row) => {
      const entry = Array.isArray(data) || versions[0]!.language ? (id ?? `${stemOf(name)}_${row}`) : null;
      const reads = versions.map((version) => readOrRefuse(version.language, () => readTree(version, name, entry)));
      const tasks = reads.map((read) => {
        const treeName = entry === null ? stemOf(name) : `${entry}_${suffixOf(read.tree.language)}`;
        return taskOf(plan, read, treeName, storyId(reads[0]!.shape));
      });
      const items = reads.flatMap((read, index) => itemsOfTree(read, tasks[index]!));
      return [...tasks.map((task) => () => keepTree(plan, task)), ...checkQuestions(plan, 'Abilities', items, row)];
    });
  },
};

const profileKey = ({ about, goal }: Protagonist) => `${about}\n${goal}`;

export const abilityImporter: Importer = {
  name: 'SocialEval ability questions',
  // After the trees, whose families its questions join.
  order: 1.5,
  recognises: ({ data }) => isAbilityFile(data),
  plan({ name, data }, plan) {
    // The file does not say which tree a question is from, but its protagonist's profile does.
    const stories = new Map(
      treesIn(plan.draft)
        .values()
        .map(({ content, family }) => [profileKey(content.protagonist), family]),
    );
    const note = (kind: DefectKind) => plan.warn(`${kind}. ${DEFECTS[kind]}`);
    planEntries(plan, data, ({ id, versions }, row) => {
      const questions = versions.map((version) =>
        readOrRefuse(version.language, () => readAbilityQuestion(version, note)),
      );
      const profiles = questions.map(({ protagonist }) => profileKey(protagonist));
      const story = profiles.map((profile) => stories.get(profile)).find(Boolean) ?? storyId(profiles[0]);
      for (const profile of profiles) if (!stories.has(profile)) stories.set(profile, story);
      const items = questions.map((question) => {
        const key = `${id ?? `${stemOf(name)}_${row}`}_${suffixOf(question.language)}`;
        return [question, itemOf(question, { key, story, source: 'ability file' })] as const;
      });
      return checkQuestions(plan, 'Ability file', items, row);
    });
  },
};
