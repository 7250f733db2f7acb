import { useState } from 'react';
import type { RoundState } from '../../../../shared/rounds/request.ts';
import { andList, plural } from '../../../../shared/text.ts';
import { type CallOptions, type OutputOf, owner } from '../../../api/client.ts';
import { useQuery } from '../../../api/hooks.ts';
import { ActionButton } from '../../../ui/ActionButton.tsx';
import { CheckGroup, NumberField, useFields } from '../../../ui/fields.tsx';
import { FormDialog } from '../../../ui/FormDialog.tsx';
import { offerUndo } from '../../parts/undo.tsx';

type Round = Extract<OutputOf<typeof owner.listAllRounds>[number], { kind: 'labels' }>;

function GrowDialog({ round, onClose }: { round: Round; onClose(): void }) {
  const { id, request, sets } = round;
  const { data: raters = [] } = useQuery(owner.listRaters, {});
  const others = raters.filter(
    (each) => each.kind === 'human' && !each.barred && !each.cameByLink && !request.raterIds.includes(each.id),
  );
  const [{ sizes, ...terms }, field, change] = useFields({
    sizes: sets.map(({ setId }) => ({ setId, size: 0 })),
    answersPerItem: request.answersPerItem,
    raterIds: [] as number[],
  });
  async function grow(options: CallOptions) {
    const { changes, moved, unassigned } = await owner.growRound({ id, sets: sizes, ...terms }, options);
    const said = [
      `Round ${id} has ${andList(changes)}.`,
      moved > 0 && `The new raters took over ${plural(moved, 'item')} that others had not begun.`,
      unassigned > 0 &&
        request.share === undefined &&
        `Nobody is left to give ${plural(unassigned, 'answer')}, so add more people.`,
    ];
    offerUndo(said.filter(Boolean).join(' '), null);
  }
  return (
    <FormDialog title={`Add to round ${id}`} submitLabel="Add to the round" onSubmit={grow} onClose={onClose}>
      {sets.map(({ setId, name }, place) => (
        <NumberField
          key={setId}
          label={`More items from ${name}`}
          hint="They are drawn in the same way, and the weights allow for it."
          min={0}
          value={sizes[place]!.size}
          onChange={(size) => change({ sizes: sizes.with(place, { setId, size }) })}
        />
      ))}
      <NumberField label="Answers per item" min={request.answersPerItem} max={1000} {...field('answersPerItem')} />
      {others.length > 0 ? (
        <CheckGroup
          label="More people, to share the work that is left"
          choices={others.map((each) => [each.id, each.name])}
          {...field('raterIds')}
        />
      ) : (
        <p className="caption">To share the work with more people, first add them under People.</p>
      )}
    </FormDialog>
  );
}

const CHANGES: Record<RoundState, { verb: string; done: string }> = {
  open: { verb: 'Reopen', done: 'is open again, and raters have their unfinished work back.' },
  closed: { verb: 'Close', done: 'is closed. Its answers count, and unfinished work is taken back.' },
  withdrawn: { verb: 'Withdraw', done: 'is withdrawn. Its answers are kept, and count in no result.' },
};

function StateButton({ round: { id, state: before }, state }: { round: Round; state: RoundState }) {
  const { verb, done } = CHANGES[state];
  async function change() {
    await owner.changeRoundState({ id, state });
    offerUndo(`Round ${id} ${done}`, () => owner.changeRoundState({ id, state: before }));
  }
  return (
    <ActionButton className="quiet" aria-label={`${verb} round ${id}`} run={change}>
      {verb}
    </ActionButton>
  );
}

export function RoundActions({ round }: { round: Round }) {
  const [isGrowing, setGrowing] = useState(false);
  const { id, state, isOrdinary, canUndo } = round;
  return (
    <>
      {state === 'open' && isOrdinary && (
        <button type="button" className="quiet" aria-label={`Add to round ${id}`} onClick={() => setGrowing(true)}>
          Add
        </button>
      )}
      {!canUndo && <StateButton round={round} state={state === 'open' ? 'closed' : 'open'} />}
      {!canUndo && state !== 'withdrawn' && isOrdinary && <StateButton round={round} state="withdrawn" />}
      {isGrowing && <GrowDialog round={round} onClose={() => setGrowing(false)} />}
    </>
  );
}
