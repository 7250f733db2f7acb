import type { Schedule } from '../../../shared/models/run.ts';
import { plural } from '../../../shared/text.ts';
import { owner } from '../../api/client.ts';
import { useQuery } from '../../api/hooks.ts';
import { type Choice, fieldsOf, NullableNumberField, NumberField, SelectField } from '../../ui/fields.tsx';
import { ConditionsFields, type FieldOfGame, type ListedGame } from '../collect/games/GameChoice.tsx';
import { TaskFilters } from '../collect/games/TaskFilters.tsx';

export type OnTasks = Extract<Schedule, { kind: 'tasks' }>;

export const firstTasks = ({ sources, seats, scripts: [script] }: ListedGame): OnTasks => ({
  kind: 'tasks',
  source: sources[0]?.source ?? '',
  where: [],
  limit: null,
  seat: seats[0]!.id,
  opponent: script ? { kind: 'script', name: script.id } : null,
  conditions: [{}],
  samples: 1,
});

export function TaskFields({ game, value, onChange }: FieldOfGame<OnTasks>) {
  const field = fieldsOf(value, (part) => onChange({ ...value, ...part }));
  const models = useQuery(owner.listModelPlayers, { game: game.id }).data ?? [];
  const opponents: Choice<OnTasks['opponent']>[] = [
    ...game.scripts.map(({ id, title }) => [{ kind: 'script', name: id }, `Script: ${title}`] as const),
    ...models.map((name) => [{ kind: 'model', name }, `Model: ${name}`] as const),
    [null, 'Itself'],
  ];
  const opponent = opponents.find(
    ([each]) => each?.kind === value.opponent?.kind && each?.name === value.opponent?.name,
  );
  return (
    <div className="row fields">
      <SelectField
        label="Tasks"
        choices={game.sources.map(({ source, tasks }) => [source, `${source} (${plural(tasks, 'task')})`] as const)}
        value={value.source}
        onChange={(source) => onChange({ ...value, source, where: [] })}
      />
      {game.seats.length > 1 && (
        <SelectField label="Opponent" choices={opponents} {...field('opponent')} value={opponent?.[0] ?? null} />
      )}
    </div>
  );
}

export function ScheduleFields({ game, value, onChange }: FieldOfGame<OnTasks>) {
  const change = (part: Partial<OnTasks>) => onChange({ ...value, ...part });
  const field = fieldsOf(value, change);
  return (
    <>
      <TaskFilters request={{ ...value, game: game.id }} change={change} />
      <div className="row fields">
        <NullableNumberField
          checkLabel="Only some of the tasks"
          label="Tasks, drawn at random"
          initial={10}
          min={1}
          {...field('limit')}
        />
        <NumberField label="Games a task" min={1} max={1000} {...field('samples')} />
        {game.seats.length > 1 && (
          <SelectField
            label="Model’s seat"
            choices={game.seats.map(({ id, title }) => [id, title] as const)}
            {...field('seat')}
          />
        )}
      </div>
      <ConditionsFields game={game} {...field('conditions')} />
    </>
  );
}
