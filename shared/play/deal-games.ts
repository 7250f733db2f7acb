import { z } from 'zod';
import { FacetFilter, type Facets } from '../nouns/item.ts';
import { seededRandom, shuffled } from '../random.ts';

export const Opponent = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('script'), script: z.string(), seat: z.string() }),
  z.object({ kind: z.literal('model'), model: z.string(), seat: z.string() }),
  /** The people play each other, and change seats from game to game. */
  z.object({ kind: z.literal('people'), sharedScreen: z.boolean() }),
]);
export type Opponent = z.infer<typeof Opponent>;

/** Only tasks with these facet values. */
export const TaskFilter = z.array(FacetFilter).default([]);
export type TaskFilter = z.infer<typeof TaskFilter>;

export const tasksWhere = <Task extends { facets: Facets }>(tasks: readonly Task[], where: TaskFilter): Task[] =>
  tasks.filter(({ facets }) => where.every(({ facet, value }) => facets[facet] === value));

export const PlayRequest = z.object({
  game: z.string(),
  source: z.string(),
  where: TaskFilter,
  raterIds: z.array(z.int()).min(1, 'Choose who plays.'),
  /** With a script or a model, `seat` is the one that the people take. */
  opponent: Opponent,
  gamesEach: z.int().min(1).max(1000),
  peoplePerTask: z.int().min(1).default(3),
  /** Each person is dealt one of these at random and keeps it, since what they have been told cannot be untold. */
  conditions: z.array(z.unknown()).min(1).default([{}]),
  practice: z.boolean().default(true),
  relaxFamilies: z.boolean().default(false),
  seed: z.int().default(1),
});
export type PlayRequest = z.infer<typeof PlayRequest>;

export interface Dealing {
  tasks: readonly { id: number; family: string; facets?: Facets }[];
  /** `seatLead` is how many more games they have had in the first seat than in others. */
  people: readonly { id: number; families: Iterable<string>; taskIds: Iterable<number>; seatLead?: number }[];
  /** People who already have each task. */
  covered: ReadonlyMap<number, number>;
  peoplePerGame: number;
}

export interface DealtGame {
  taskId: number;
  /** In the order of the seats that people take. */
  raterIds: number[];
  /** A place in the request's `conditions`. */
  variant: number;
}

/** A facet with more values than this has too few tasks of each to balance. */
const MOST_VALUES_BALANCED = 12;

/** Orders tasks so that, however few are played, each combination of facets has close to its share. */
export function interleaved<Task extends { facets?: Facets }>(tasks: readonly Task[]): Task[] {
  const valuesOf = (name: string) => new Set(tasks.map(({ facets }) => facets?.[name])).size;
  const names = [...new Set(tasks.flatMap(({ facets }) => Object.keys(facets ?? {})))];
  const balanced = names.filter((name) => valuesOf(name) <= MOST_VALUES_BALANCED);
  const kinds = Map.groupBy(tasks, ({ facets }) => JSON.stringify(balanced.map((name) => facets?.[name])));
  return [...kinds.values()]
    .flatMap((members) => members.map((task, place) => ({ task, at: (place + 0.5) / members.length })))
    .sort((a, b) => a.at - b.at)
    .map(({ task }) => task);
}

/** Gives each person tasks from families new to them, filling one task's panel before starting on another's. */
export function dealGames({ tasks, people, covered, peoplePerGame }: Dealing, request: PlayRequest): DealtGame[] {
  const random = seededRandom(request.seed, 'deal');
  const order = interleaved(shuffled(tasks, random));
  // Each variant has its own panels. They fill in the same order, so the variants come to share tasks.
  const panels = request.conditions.map(() => new Map(covered));
  const firstVariant = Math.floor(seededRandom(request.seed, ...people.map(({ id }) => id))() * panels.length);
  const hands = shuffled(people, random).map(({ id, families, taskIds, seatLead = 0 }, place) => ({
    id,
    variant: (firstVariant + place) % panels.length,
    families: new Set(families),
    taskIds: new Set(taskIds),
    games: 0,
    seatLead,
  }));
  const openTo = (table: typeof hands) =>
    order.filter(({ id, family }) =>
      table.every((hand) => !hand.taskIds.has(id) && (request.relaxFamilies || !hand.families.has(family))),
    );

  function deal(table: typeof hands): DealtGame[] {
    const lead = table.sort((a, b) => a.seatLead - b.seatLead)[0]!;
    const panel = panels[lead.variant]!;
    const urgency = ({ id }: { id: number }) => {
      const count = panel.get(id) ?? 0;
      return count < request.peoplePerTask ? -count : count;
    };
    const [task] = openTo(table).sort((a, b) => urgency(a) - urgency(b));
    if (!task) return [];
    for (const hand of table) {
      hand.games++;
      hand.seatLead += hand === lead ? 1 : -1;
      hand.families.add(task.family);
      hand.taskIds.add(task.id);
    }
    panel.set(task.id, (panel.get(task.id) ?? 0) + 1);
    return [{ taskId: task.id, raterIds: table.map(({ id }) => id), variant: lead.variant }];
  }

  const games: DealtGame[] = [];
  for (let before = -1; before < games.length;) {
    before = games.length;
    const waiting = shuffled(hands, random)
      .filter((hand) => hand.games < request.gamesEach)
      .sort((a, b) => a.games - b.games);
    for (let first = waiting.shift(); first; first = waiting.shift()) {
      const table = [first];
      while (table.length < peoplePerGame) {
        const partner = waiting.findIndex((hand) => openTo([...table, hand]).length > 0);
        if (partner === -1) break;
        table.push(...waiting.splice(partner, 1));
      }
      if (table.length === peoplePerGame) games.push(...deal(table));
    }
  }
  // Shuffled, or every task would be met at the same point in everyone's learning.
  return shuffled(games, random);
}
