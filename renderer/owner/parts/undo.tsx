import { createStudyState } from '../../api/shown-study.ts';
import { ActionButton } from '../../ui/ActionButton.tsx';
import { useRoute } from '../../ui/route.tsx';

const useOffer = createStudyState<{ done: string; undo: (() => unknown) | null } | null>(null);
const withdraw = () => useOffer.setState(null, true);

// Work on another screen may build on what was done.
useRoute.subscribe(({ screen }, before) => screen !== before.screen && withdraw());

/** Says what was just done and offers any way back, in place of having asked first. */
export const offerUndo = (done: string, undo: (() => unknown) | null): void => useOffer.setState({ done, undo }, true);

export function UndoNotice() {
  const offer = useOffer();
  if (!offer) return null;
  const { done, undo } = offer;
  return (
    <div key={done} className="notice row undo-notice" role="status">
      {done}
      {undo && <ActionButton run={() => Promise.resolve(undo()).then(withdraw)}>Undo that</ActionButton>}
      <button type="button" className="quiet" onClick={withdraw}>
        Dismiss
      </button>
    </div>
  );
}
