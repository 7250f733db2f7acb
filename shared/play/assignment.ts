import { z } from 'zod';
import { seededRandom, shuffled } from '../random.ts';

export const Opponent = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('script'), script: z.string(), seat: z.string() }),
  /** The people play each other, and change seats from game to game. */
  z.object({ kind: z.literal('people'), sharedScreen: z.boolean() }),
]);
export type Opponent = z.infer<typeof Opponent>;

export const PlayRequest = z.object({
  game: z.string(),
  source: z.string(),
  /** Only tasks with these facet values. */
  where: z.array(z.object({ facet: z.string(), value: z.string() })).default([]),
  raterIds: z.array(z.int()).min(1, 'Choose who plays.'),
  /** With a script, `seat` is the one that the people take. */
  opponent: Opponent,
  gamesEach: z.int().min(1).max(1000),
  peoplePerTask: z.int().min(1).default(3),
  /** Each game gets one of these at random, in equal numbers. */
  conditions: z.array(z.unknown()).min(1).default([{}]),
  practice: z.boolean().default(true),
  relaxFamilies: z.boolean().default(false),
  seed: z.int().default(1),
});
export type PlayRequest = z.infer<typeof PlayRequest>;

export interface Dealing {
  tasks: readonly { id: number; family: string }[];
  people: readonly { id: number; families: Iterable<string>; taskIds: Iterable<number> }[];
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

/** Gives each person tasks from families new to them, filling one task's panel before starting on another's. */
export function dealGames({ tasks, people, covered, peoplePerGame }: Dealing, request: PlayRequest): DealtGame[] {
  const random = seededRandom(request.seed, 'deal');
  const order = shuffled(tasks, random);
  const counts = new Map(covered);
  const hands = people.map(({ id, families, taskIds }) => ({
    id,
    families: new Set(families),
    taskIds: new Set(taskIds),
    games: 0,
    firstSeats: 0,
  }));
  const urgency = ({ id }: { id: number }) => {
    const count = counts.get(id) ?? 0;
    return count < request.peoplePerTask ? -count : count;
  };
  const openTo = (table: typeof hands) =>
    order.filter(({ id, family }) =>
      table.every((hand) => !hand.taskIds.has(id) && (request.relaxFamilies || !hand.families.has(family))),
    );

  // A task keeps one variant, so that the people who share it can be compared.
  const variants = new Map<number, number>();
  const firstVariant = Math.floor(random() * request.conditions.length);
  const games: DealtGame[] = [];
  for (let dealt = true; dealt;) {
    dealt = false;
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
      const [task] = openTo(table).sort((a, b) => urgency(a) - urgency(b));
      if (!task || table.length < peoplePerGame) continue;
      table.sort((a, b) => a.firstSeats - b.firstSeats)[0]!.firstSeats++;
      for (const hand of table) {
        hand.games++;
        hand.families.add(task.family);
        hand.taskIds.add(task.id);
      }
      counts.set(task.id, (counts.get(task.id) ?? 0) + 1);
      if (!variants.has(task.id)) variants.set(task.id, (firstVariant + variants.size) % request.conditions.length);
      games.push({ taskId: task.id, raterIds: table.map(({ id }) => id), variant: variants.get(task.id)! });
      dealt = true;
    }
  }
  // Shuffled, or every task would be met at the same point in everyone's learning.
  return shuffled(games, random);
}
