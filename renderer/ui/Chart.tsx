import { plot, type PlotOptions } from '@observablehq/plot';
import { useEffect, useRef, useState } from 'react';

/** Draws a Plot chart at the width it is given. The table beside it carries the same figures for screen readers. */
export function Chart({ label, options }: { label: string; options(width: number): PlotOptions }) {
  const frame = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);

  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(Math.floor(entry?.contentRect.width ?? 0)));
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);

  useEffect(() => {
    if (width === 0) return;
    const drawing = plot({ width, style: { fontSize: '12px' }, ...options(width) });
    // The security policy forbids Plot's inline style sheet, and its labels on plain groups are invalid ARIA.
    for (const sheet of drawing.querySelectorAll('style')) sheet.remove();
    for (const group of drawing.querySelectorAll('[aria-label]')) group.removeAttribute('aria-label');
    for (const link of drawing.querySelectorAll('a')) link.setAttribute('tabindex', '-1');
    drawing.setAttribute('aria-hidden', 'true');
    frame.current?.replaceChildren(drawing);
  }, [options, width]);

  return <div ref={frame} className="chart" role="figure" aria-label={label} />;
}

export function Legend({ entries }: { entries: readonly (readonly [text: string, colour: string])[] }) {
  return (
    <div className="row caption">
      {entries.map(([text, colour]) => (
        <span key={text}>
          <span className="swatch" style={{ background: colour }} />
          {text}
        </span>
      ))}
    </div>
  );
}
