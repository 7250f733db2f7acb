import { useState } from 'react';
import { JoinTerms } from '../../../../shared/people/join-link.ts';
import { PILOT_ITEMS, type RoundRequest } from '../../../../shared/rounds/request.ts';
import { formatCount, plural } from '../../../../shared/text.ts';
import { type CallOptions, owner } from '../../../api/client.ts';
import { useQuery } from '../../../api/hooks.ts';
import {
  CheckField,
  CheckGroup,
  type Choice,
  fieldsOf,
  NullableNumberField,
  NumberField,
  SelectField,
} from '../../../ui/fields.tsx';
import { Section } from '../../../ui/layout.tsx';
import { More } from '../../../ui/More.tsx';
import { hrefTo, setParams, useParam } from '../../../ui/route.tsx';
import { Loaded, NothingYet } from '../../../ui/states.tsx';
import { Term } from '../../../ui/Term.tsx';
import { useChosenRaters } from '../../parts/chosen-raters.ts';
import { PeopleField } from '../../people/AddPeople.tsx';
import { Plan } from './Plan.tsx';
import { type Preview, RoundPreview } from './RoundPreview.tsx';
import { SizingFields, useSizing, WhatItBuys } from './Sizing.tsx';

/** A score needs only a sample, and a majority on each item. */
const FOR_A_SCORE = { mostItems: 100, answers: 3 };
/** Labels are wanted for every item. Two answers measure agreement, and Disputes settles where they differ. */
const FOR_LABELS = { mostItems: Infinity, answers: 2 };

async function loadChoices(_: object, options?: CallOptions) {
  const [sets, raters, { facets }, { games, job }, plan] = await Promise.all([
    owner.listSets({}, options),
    owner.listRaters({}, options),
    owner.describeRounds({}, options),
    owner.describeStanding({}, options),
    owner.plannedTerms({}, options),
  ]);
  const people = raters.filter(({ kind }) => kind === 'human');
  const usual = job === 'agreement' ? FOR_LABELS : FOR_A_SCORE;
  return {
    sets: sets.filter(({ origin }) => origin === null),
    people,
    facets,
    hasGames: games.length > 0,
    usual,
    plan,
  };
}

/** Until the owner names a size, the round shrinks to what these people can label, and is not refused. */
async function loadPreview(
  { asked, mayShrink }: { asked: RoundRequest; mayShrink: boolean },
  options?: CallOptions,
): Promise<Preview> {
  const preview = await owner.previewRound(asked, options);
  const smaller = preview.remedies.find((remedy) => remedy.kind === 'fewer-items');
  if (!mayShrink || !smaller) return { ...preview, request: asked, isShrunk: false };
  const shrunk = await loadPreview({ asked: { ...asked, sets: smaller.sets }, mayShrink }, options);
  return { ...shrunk, isShrunk: shrunk.isShrunk || preview.remedies.some(({ kind }) => kind === 'add-raters') };
}

function RoundForm({ sets, people, facets, hasGames, usual, plan }: Awaited<ReturnType<typeof loadChoices>>) {
  const named = useParam('set');
  const leftOfPlan = ({ id, drawn }: (typeof sets)[number]) =>
    Math.max(0, (plan?.sets.find(({ setId }) => setId === id)?.items ?? 0) - drawn);
  const set =
    sets.find(({ id }) => String(id) === named) ??
    sets.find(leftOfPlan) ??
    sets.find(({ items, drawn }) => items > drawn) ??
    sets[0]!;
  const drawnFrom = named === 'all' ? sets : [set];
  const [chosen, setChosen] = useState<Partial<RoundRequest>>({});
  const change = (changed: Partial<RoundRequest>) => setChosen({ ...chosen, ...changed });
  const raters = useChosenRaters(people);
  const isByLink = chosen.share !== undefined;
  const raterIds = isByLink ? [] : raters.value;
  const asked: RoundRequest = {
    answersPerItem: plan?.answersPerItem ?? Math.min(usual.answers, raterIds.length || usual.answers),
    raterIds,
    balanceBy: [],
    seed: 1,
    relaxFamilies: false,
    ...chosen,
    sets:
      chosen.sets ??
      drawnFrom.map((each) => ({
        setId: each.id,
        size: Math.min(each.items - each.drawn, chosen.pilot ? PILOT_ITEMS : leftOfPlan(each) || usual.mostItems),
      })),
  };
  const preview = useQuery(loadPreview, { asked, mayShrink: !chosen.sets });
  const sizes = chosen.sets ?? preview.data?.request.sets ?? asked.sets;
  const sizeOf = (id: number) => sizes.find(({ setId }) => setId === id)?.size ?? 0;
  const resize = (changed: number, size: number) =>
    change({ sets: drawnFrom.map(({ id }) => ({ setId: id, size: id === changed ? size : sizeOf(id) })) });
  const sizing = useSizing(set, asked.answersPerItem);
  const field = fieldsOf(asked, change);
  const sample = drawnFrom
    .map(({ id, drawn }) => ({ setId: id, items: drawn + sizeOf(id) }))
    .filter(({ items }) => items > 0);
  const setChoices = sets.map(({ id, name, items }): Choice<string> => [
    String(id),
    `${name} (${plural(items, 'item')})`,
  ]);

  function chooseSet(id: string) {
    change({ sets: undefined });
    setParams({ set: id });
  }

  return (
    <div className="columns">
      <Section title="Start a round" actions={hasGames && <a href={hrefTo('games')}>Start a round of games</a>}>
        {sets.length > 1 && (
          <SelectField
            label="Set"
            value={named === 'all' ? named : String(set.id)}
            choices={[...setChoices, ['all', 'All sets']]}
            onChange={chooseSet}
          />
        )}
        {!isByLink && <PeopleField {...raters} />}
        <NullableNumberField
          checkLabel="Name nobody: people will join by a link"
          label="Items for each person"
          min={1}
          max={10_000}
          initial={JoinTerms.parse({}).share}
          value={chosen.share ?? null}
          onChange={(share) => change({ share: share ?? undefined })}
        />
        <NumberField label="Answers per item" min={1} max={1000} {...field('answersPerItem')} />
        {asked.answersPerItem > 2 && (
          <CheckField
            label="Stop early on an item once its majority is settled"
            value={asked.stopEarly ?? false}
            onChange={(stopEarly) => change({ stopEarly })}
          />
        )}
        <CheckField
          label="This is a pilot: keep its answers out of the results"
          value={asked.pilot ?? false}
          onChange={(pilot) => change({ pilot })}
        />
        <More hint="number of items, balance and pace">
          <div className="row">
            {drawnFrom.map(({ id, name, items, drawn }) => (
              <NumberField
                key={id}
                label={`Items from ${name}`}
                hint={`of ${formatCount(items - drawn)} in no main round yet`}
                min={0}
                value={sizeOf(id)}
                onChange={(size) => resize(id, size)}
              />
            ))}
            <NumberField label="Seed" hint="The same seed draws the same items" {...field('seed')} />
          </div>
          {facets.length > 0 && (
            <CheckGroup
              label="Items are drawn at random, unless you ask for equal shares by"
              choices={facets.map((facet) => [facet, facet])}
              {...field('balanceBy')}
            />
          )}
          <div>
            <CheckField label="Let a rater get several items of one family" {...field('relaxFamilies')} />
            <p className="caption">
              Items of one <Term>family</Term> give each other away, so the report will say that you allowed it.
            </p>
          </div>
          <SizingFields sizing={sizing} onChoose={(items) => resize(set.id, Math.max(0, items - set.drawn))} />
        </More>
      </Section>
      <div className="stack loose">
        <RoundPreview query={preview} sets={sets} onChange={change}>
          {(shown) => <WhatItBuys sizing={sizing} preview={shown} />}
        </RoundPreview>
        {!asked.pilot && (preview.data || preview.error) && (
          <Plan sample={{ sets: sample.length > 0 ? sample : undefined, answersPerItem: asked.answersPerItem }} />
        )}
      </div>
    </div>
  );
}

export function NewRound() {
  return (
    <Loaded query={useQuery(loadChoices, {})}>
      {(choices) => {
        if (choices.sets.length > 0) return <RoundForm {...choices} />;
        return choices.hasGames ? (
          <NothingYet title="No items to label" next="Start a round of games" screen="games">
            This study has tasks that people can play.
          </NothingYet>
        ) : (
          <NothingYet title="Nothing to give people yet" next="Import items">
            A round deals items out to raters, and this study has none.
          </NothingYet>
        );
      }}
    </Loaded>
  );
}
