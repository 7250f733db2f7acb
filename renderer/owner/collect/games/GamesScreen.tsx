import { type ReactNode, useState } from 'react';
import type { Opponent, PlayRequest } from '../../../../shared/play/deal-games.ts';
import { formatDuration, plural } from '../../../../shared/text.ts';
import { owner } from '../../../api/client.ts';
import { useQuery } from '../../../api/hooks.ts';
import { ActionButton } from '../../../ui/ActionButton.tsx';
import { CheckField, type Choice, fieldsOf, NumberField, SelectField } from '../../../ui/fields.tsx';
import { Page, Section } from '../../../ui/layout.tsx';
import { More } from '../../../ui/More.tsx';
import { goTo } from '../../../ui/route.tsx';
import { Loaded } from '../../../ui/states.tsx';
import { Term } from '../../../ui/Term.tsx';
import { type Person, useChosenRaters } from '../../parts/chosen-raters.ts';
import { PeopleField } from '../../people/AddPeople.tsx';
import { Margin } from '../rounds/Sizing.tsx';
import { ConditionsFields, type FieldOfGame, GameChoice, type ListedGame, ShadowingLink } from './GameChoice.tsx';
import { TaskFilters } from './TaskFilters.tsx';

const GUESSED_SECONDS = 300;

function OpponentField({ game, value, onChange }: FieldOfGame<Opponent>) {
  const models = useQuery(owner.listModelPlayers, { game: game.id }).data ?? [];
  const seat = value.kind === 'people' ? game.seats[0]!.id : value.seat;
  const choices: Choice<Opponent>[] = [
    ...game.scripts.map(({ id, title }) => [{ kind: 'script', script: id, seat }, `Script: ${title}`] as const),
    ...models.map((model) => [{ kind: 'model', model, seat }, `Model: ${model}`] as const),
    [{ kind: 'people', sharedScreen: false }, 'Each other, in two windows'],
    [{ kind: 'people', sharedScreen: true }, 'Each other, at one screen'],
  ];
  const chosen = choices.find(([choice]) => JSON.stringify(choice) === JSON.stringify(value))?.[0] ?? value;
  const script = game.scripts.find(({ id }) => value.kind === 'script' && id === value.script);
  const about =
    value.kind === 'model'
      ? 'The model must be running, under Models, while people play.'
      : 'People are paired off, and change seats from game to game.';
  const hint = script?.description ?? about;
  return <SelectField label="Opponent" hint={hint} value={chosen} choices={choices} onChange={onChange} />;
}

function Preview({ request }: { request: PlayRequest }) {
  const query = useQuery(owner.previewGames, request);
  const start = () => owner.assignGames(request).then(() => goTo('sample', { tab: 'here' }));
  return (
    <Loaded query={query}>
      {({ games, tasks, places, margin, secondsPerGame, warnings }) => (
        <div className="stack">
          {games > 0 && (
            <>
              <p className="reading">
                <strong>{plural(games, 'game')}</strong> on {plural(tasks, 'task')}. That is about{' '}
                <strong>{formatDuration(places * (secondsPerGame ?? GUESSED_SECONDS))} of work</strong>, at{' '}
                {secondsPerGame === null && 'a guess of '}
                {formatDuration(secondsPerGame ?? GUESSED_SECONDS)} a game.
              </p>
              <p className="reading">
                With {plural(tasks, 'task')} played, <Margin points={margin} />
                {margin === null && warnings.length === 0 && ' Give each person more games, or add people.'}
              </p>
            </>
          )}
          {warnings.map((warning) => (
            <p key={warning} className="notice problem">
              {warning}
            </p>
          ))}
          <div className="row">
            <ActionButton className="primary" disabled={games === 0 || query.loading} run={start}>
              Start this round
            </ActionButton>
            <span className="muted">You can undo it until someone begins.</span>
          </div>
        </div>
      )}
    </Loaded>
  );
}

function GameRoundForm({ game, picker, people }: { game: ListedGame; picker: ReactNode; people: Person[] }) {
  const { sources, scripts, seats } = game;
  const [chosen, setChosen] = useState<Partial<PlayRequest>>({});
  const change = (changes: Partial<PlayRequest>) => setChosen({ ...chosen, ...changes });
  const raters = useChosenRaters(people);
  const source = sources.find((each) => each.source === chosen.source) ?? sources[0];
  const request: PlayRequest = {
    game: game.id,
    source: source?.source ?? '',
    where: [],
    raterIds: raters.value,
    opponent: scripts[0]
      ? { kind: 'script', script: scripts[0].id, seat: seats[0]!.id }
      : { kind: 'people', sharedScreen: false },
    gamesEach: Math.min(game.shadows ? 10 : 3, source?.families ?? 1),
    peoplePerTask: 3,
    conditions: [{}],
    practice: true,
    relaxFamilies: false,
    seed: 1,
    ...chosen,
  };
  const { opponent } = request;
  const field = fieldsOf(request, change);
  return (
    <div className="columns">
      <Section title="Start a round of games">
        <div className="row fields">
          {picker}
          {sources.length > (game.shadows ? 0 : 1) && (
            <SelectField
              label={game.shadows ? 'Recorded episodes' : 'Tasks'}
              value={request.source}
              choices={sources.map((each) => [each.source, `${each.source} (${plural(each.tasks, 'task')})`] as const)}
              onChange={(name) => change({ source: name, where: [] })}
            />
          )}
        </div>
        {game.shadows ? (
          <p className="muted">
            Each person takes the model’s turns in its recorded episodes, and both are scored by the same checks. The
            recording carries the game on, so this compares single turns and not whole games.
          </p>
        ) : (
          <ShadowingLink game={game.id} />
        )}
        <PeopleField {...raters} />
        {seats.length > 1 && <OpponentField game={game} {...field('opponent')} />}
        <NumberField label="Games each" min={1} max={1000} {...field('gamesEach')} />
        <More hint="which tasks, seat, rules and practice">
          <TaskFilters request={request} change={change} />
          <div className="row fields">
            {seats.length > 1 && opponent.kind !== 'people' && (
              <SelectField
                label="People’s seat"
                value={opponent.seat}
                choices={seats.map(
                  ({ id, title, scored }) => [id, `${title} (${scored ? '' : 'not '}scored)`] as const,
                )}
                onChange={(seat) => change({ opponent: { ...opponent, seat } })}
              />
            )}
            <NumberField label="People a task" min={1} {...field('peoplePerTask')} />
            <NumberField label="Seed" {...field('seed')} />
          </div>
          <ConditionsFields game={game} {...field('conditions')} />
          <CheckField label="Practice game first" {...field('practice')} />
          <div>
            <CheckField label="Let a person play several tasks of one family" {...field('relaxFamilies')} />
            <p className="caption">
              Tasks of one <Term>family</Term> give each other away, so the log will say that you allowed it.
            </p>
          </div>
        </More>
      </Section>
      <Section title="This round">
        {raters.value.length > 0 ? (
          <>
            <Preview request={request} />
            {seats.length > 1 && opponent.kind !== 'people' && (
              <p className="muted">
                To compare a model with these people, have it play the same games afterwards, under Models.
              </p>
            )}
          </>
        ) : (
          <p className="notice">Add or tick the people who will play.</p>
        )}
      </Section>
    </div>
  );
}

export function GamesScreen() {
  const query = useQuery(owner.listRaters, {});
  return (
    <Page title="Games">
      <Loaded query={query}>
        {(raters) => (
          <GameChoice withShadowing>
            {(game, picker) => (
              <GameRoundForm
                key={game.id}
                game={game}
                picker={picker}
                people={raters.filter(({ kind }) => kind === 'human')}
              />
            )}
          </GameChoice>
        )}
      </Loaded>
    </Page>
  );
}
