import { useEffect } from 'react';
import { keepAppearance } from '../api/appearance.ts';
import { rater, session } from '../api/client.ts';
import { useAction, useQuery } from '../api/hooks.ts';
import { createLabelStore } from '../label/label-store.ts';
import { LabelScreen } from '../label/LabelScreen.tsx';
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
  return (
    <LabelScreen
      store={store}
      raterName={me.name}
      actions={atDesk && <LeaveDesk />}
      whenFinished={atDesk && <LeaveDesk primary />}
    />
  );
}
