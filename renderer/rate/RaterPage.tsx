import { useEffect } from 'react';
import { keepAppearance } from '../api/appearance.ts';
import { rater, session } from '../api/client.ts';
import { useAction, useQuery } from '../api/hooks.ts';
import { createLabelStore } from '../label/label-store.ts';
import { LabelScreen } from '../label/LabelScreen.tsx';
import { WithGames } from '../play/WithGames.tsx';
import { Problem } from '../ui/states.tsx';

const store = createLabelStore({
  open: (position) => rater.openCard({ position }),
  submit: (submission, next) => rater.submitCard({ submission, next }),
  remark: rater.leaveRemark,
});

function LeaveDesk({ primary = false }: { primary?: boolean }) {
  const leaving = useAction();
  const leave = () => leaving.run(() => session.leaveDesk({}).then(() => location.replace('/#/raters')));
  return (
    <button type="button" className={primary ? 'primary' : undefined} onClick={leave}>
      {leaving.error ?? (primary ? 'Hand the computer back' : 'Leave')}
    </button>
  );
}

export function RaterPage() {
  const { data: me, error } = useQuery(rater.whoAmI, {});
  const atDesk = me?.via === 'desk';
  useEffect(() => {
    if (atDesk) void keepAppearance();
  }, [atDesk]);

  if (!me) return <Problem>{error}</Problem>;
  const leave = atDesk && <LeaveDesk />;
  const handBack = atDesk && <LeaveDesk primary />;
  return (
    <WithGames raterName={me.name} actions={leave} whenFinished={handBack}>
      {(toGames) => (
        <LabelScreen
          store={store}
          raterName={me.name}
          actions={
            <>
              {toGames}
              {leave}
            </>
          }
          whenFinished={handBack}
        />
      )}
    </WithGames>
  );
}
