import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useRef } from 'react';
import { owner } from '../../../api/client.ts';
import { useQuery } from '../../../api/hooks.ts';
import { setParams } from '../../../ui/route.tsx';

const ROW_HEIGHT = 52;
/** Lines are fetched in steps of this many, with a step to spare on each side of the view. */
const STEP = 50;

export function ItemList({ ids, openId }: { ids: readonly number[]; openId: number | null }) {
  const frame = useRef<HTMLDivElement>(null);
  // oxlint-disable-next-line react/incompatible-library -- nothing here is memoised by a compiler
  const list = useVirtualizer({
    count: ids.length,
    getScrollElement: () => frame.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 6,
  });
  const rows = list.getVirtualItems();
  const step = Math.floor((rows[0]?.index ?? 0) / STEP);
  const { data } = useQuery(owner.itemLines, { ids: ids.slice(Math.max(0, step - 1) * STEP, (step + 3) * STEP) });
  const lines = new Map(data?.map((line) => [line.id, line]));

  useEffect(() => {
    list.scrollToIndex(Math.max(0, ids.indexOf(openId ?? -1)));
  }, [list, ids, openId]);

  return (
    <div ref={frame} className="item-list">
      <ul className="plain-list" aria-label="Items" style={{ height: list.getTotalSize() }}>
        {rows.map(({ index, start }) => {
          const id = ids[index]!;
          const line = lines.get(id);
          return (
            <li key={id} aria-posinset={index + 1} aria-setsize={ids.length} style={{ height: ROW_HEIGHT, top: start }}>
              <button type="button" aria-current={id === openId} onClick={() => setParams({ item: id })}>
                <span className="item-line">
                  <strong className="truncate">{line?.key ?? '…'}</strong>
                  {line?.retired === 1 && <span className="tag">retired</span>}
                  {line && line.flags > 0 && <span className="tag warning">remark</span>}
                  {line && line.peopleAnswers > 0 && <span className="caption">{line.peopleAnswers} rated</span>}
                </span>
                <span className="truncate muted">{line?.excerpt}</span>
              </button>
            </li>
          );
        })}
      </ul>
    </div>
  );
}
