import type { ReactNode } from 'react';
import type { DrawnBlock } from '../../../../shared/report.ts';
import { fileStem, TABLE_FORMATS } from '../../../../shared/table-formats.ts';
import { ActionButton } from '../../../ui/ActionButton.tsx';
import { ResultTableView } from '../../../ui/ResultTableView.tsx';
import { saveFile } from '../../../ui/save-file.ts';
import { pngOf, svgAddress } from './saving.ts';

interface Format {
  name: string;
  extension: string;
  make(): string | Promise<Blob>;
}

type SavableProps = {
  section: string;
  block: { title: string; note?: string };
  formats: Format[];
  children: ReactNode;
};

function Savable({ section, block: { title, note }, formats, children }: SavableProps) {
  const save = async ({ extension, make }: Format) =>
    saveFile(`${fileStem(`${section} ${title}`)}.${extension}`, await make());
  return (
    <div className="stack tight">
      <div className="row spread">
        <h3>{title}</h3>
        <div className="row caption" role="group" aria-label={`Save ${title}`}>
          Save as
          {formats.map((format) => (
            <ActionButton key={format.name} className="link" refresh={false} run={() => save(format)}>
              {format.name}
            </ActionButton>
          ))}
        </div>
      </div>
      {children}
      {note && <p className="caption">{note}</p>}
    </div>
  );
}

export function ReportBlockView({ section, block }: { section: string; block: DrawnBlock }) {
  if (block.kind === 'paragraph')
    return (
      <p className={block.role === 'caution' ? 'notice problem' : undefined}>
        {block.lead && <strong>{block.lead}. </strong>}
        {block.text}
        {block.aside && <span className="muted"> {block.aside}</span>}
      </p>
    );
  if (block.kind === 'picture') {
    const { svg } = block;
    if (svg === null) return <p className="muted">The chart “{block.title}” is not drawn yet.</p>;
    const formats = [
      { name: 'SVG', extension: 'svg', make: () => svg },
      { name: 'PNG', extension: 'png', make: () => pngOf(svg) },
    ];
    return (
      <Savable section={section} block={block} formats={formats}>
        <img className="report-picture" src={svgAddress(svg)} alt={block.title} />
      </Savable>
    );
  }

  return (
    <Savable
      section={section}
      block={block}
      formats={TABLE_FORMATS.map((format) => ({ ...format, make: () => format.write(block) }))}
    >
      <ResultTableView table={block} />
    </Savable>
  );
}
