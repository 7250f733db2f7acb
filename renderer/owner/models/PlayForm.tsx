import { type ReactNode, useState } from 'react';
import type { PlayTask, Schedule } from '../../../shared/models/run.ts';
import { formatCount, plural } from '../../../shared/text.ts';
import { type OutputOf, owner } from '../../api/client.ts';
import { useQuery } from '../../api/hooks.ts';
import { CheckField, type Choice, SelectField, TextField, useFields } from '../../ui/fields.tsx';
import type { ListedGame } from '../collect/games/GameChoice.tsx';
import { firstTasks, ScheduleFields, TaskFields } from './ScheduleFields.tsx';
import { type FormProps, StartRun, VOTE } from './StartRun.tsx';

const SCHEDULES: Choice<Schedule['kind']>[] = [
  ['as-people', 'The games that people played'],
  ['tasks', 'Tasks that I choose'],
  ['on-call', 'As an opponent for people or models'],
];

function repeatText({ played, repeatable, simulated }: OutputOf<typeof owner.countPeoplesGames>): string {
  if (played === 0) return 'Nobody has finished this game yet.';
  const games = `${plural(repeatable, 'game')} that ${simulated ? 'simulated raters' : 'people'} finished`;
  const rest =
    played > repeatable ? ` Another ${formatCount(played - repeatable)} had opponents who cannot be seated.` : '';
  return `${games}, each with the same task, seat, opponent, seed and limits.${rest}`;
}

interface PlayFormProps {
  game: ListedGame;
  picker: ReactNode;
  wording: FormProps['prompts']['games'][number];
}

export function PlayForm({ game, picker, wording }: PlayFormProps) {
  const counts = useQuery(owner.countPeoplesGames, { game: game.id }).data;
  const [chosen, setChosen] = useState<Schedule['kind'] | null>(null);
  const [onTasks, setOnTasks] = useState(() => firstTasks(game));
  const [manner, field] = useFields<Pick<PlayTask, 'prompt' | 'defensivePrompt' | 'prompting' | 'vote'>>({
    prompt: wording.briefing,
    defensivePrompt: wording.defensive,
    prompting: null,
    vote: false,
  });
  if (!counts) return null;
  const kind = chosen ?? (counts.repeatable > 0 ? 'as-people' : 'tasks');
  const task: PlayTask = {
    ...manner,
    kind: 'play',
    game: game.id,
    seed: 1,
    schedule: kind === 'tasks' ? onTasks : { kind },
  };
  const promptings: Choice<PlayTask['prompting']>[] = wording.hasBriefs
    ? [
        [null, 'The brief in the conditions'],
        ['basic', 'Basic'],
      ]
    : [[null, 'Basic']];
  const more = (
    <>
      {kind === 'tasks' && <ScheduleFields game={game} value={onTasks} onChange={setOnTasks} />}
      <div className="row fields">
        <SelectField label="Prompting" choices={[...promptings, ['defensive', 'Defensive']]} {...field('prompting')} />
        {wording.canVote && <CheckField label={VOTE} {...field('vote')} />}
      </div>
      <TextField
        label="Briefing"
        rows={7}
        hint="{{game}} and {{seat}} are filled in. The seat’s view follows as JSON, with its tools."
        {...field('prompt')}
      />
      {manner.prompting === 'defensive' && (
        <TextField
          label={wording.hasBriefs ? 'Added for Defensive, in the seat that is not scored' : 'Added for Defensive'}
          rows={3}
          {...field('defensivePrompt')}
        />
      )}
    </>
  );
  return (
    <div className="stack">
      <div className="row fields">
        {picker}
        <SelectField
          label="What it plays"
          value={kind}
          choices={SCHEDULES.filter(([each]) => each !== 'on-call' || game.seats.length > 1)}
          onChange={setChosen}
        />
      </div>
      {kind === 'as-people' && (
        <p className="muted">
          {repeatText(counts)}
          {wording.hasBriefs && manner.prompting && ' A gap is given only to people who had this brief too.'}
        </p>
      )}
      {kind === 'tasks' && <TaskFields game={game} value={onTasks} onChange={setOnTasks} />}
      {kind === 'on-call' && (
        <p className="muted">It stays until you cancel it. Choose it as the opponent under Games, or in another run.</p>
      )}
      <StartRun
        task={task}
        action={kind === 'on-call' ? 'Seat the model' : 'Play'}
        more={more}
        moreHint="which tasks, seat, rules, prompt"
      >
        The model must be able to call tools, unless you ask for structured output.
      </StartRun>
    </div>
  );
}
