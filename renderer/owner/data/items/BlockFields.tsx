import type { Block, PairText, TranscriptLine } from '../../../../shared/nouns/item.ts';
import { TextField } from '../../../ui/fields.tsx';

interface PartProps<Part> {
  label: string;
  value: Part;
  onChange(value: Part): void;
}

const rowsFor = (text: string) => Math.min(12, text.split('\n').length + Math.floor(text.length / 90) + 1);

const Passage = (props: PartProps<string>) => <TextField rows={rowsFor(props.value)} {...props} />;

/** Rows of a short field and a long one: a speaker and their words, or a fact's label and its value. */
function Rows({ label, names, value, onChange }: PartProps<[string, string][]> & { names: [string, string] }) {
  return (
    <fieldset className="stack tight">
      <legend className="caption">{label}</legend>
      {value.map(([short, long], at) => (
        <div key={at} className="block-row">
          <input
            aria-label={`${names[0]} ${at + 1}`}
            placeholder={names[0]}
            value={short}
            onChange={({ target }) => onChange(value.with(at, [target.value, long]))}
          />
          <textarea
            aria-label={`${names[1]} ${at + 1}`}
            rows={rowsFor(long) - 1}
            value={long}
            onChange={({ target }) => onChange(value.with(at, [short, target.value]))}
          />
          <button type="button" className="quiet" onClick={() => onChange(value.toSpliced(at + 1, 0, ['', '']))}>
            Add below
          </button>
          <button
            type="button"
            className="quiet"
            disabled={value.length === 1}
            onClick={() => onChange(value.toSpliced(at, 1))}
          >
            Remove
          </button>
        </div>
      ))}
    </fieldset>
  );
}

const Lines = ({ label, value, onChange }: PartProps<TranscriptLine[]>) => (
  <Rows
    label={label}
    names={['Speaker', 'Line']}
    value={value.map(({ speaker = '', text }) => [speaker, text])}
    onChange={(rows) => onChange(rows.map(([speaker, text]) => (speaker ? { speaker, text } : { text })))}
  />
);

const PairSide = ({ value, ...props }: PartProps<PairText>) =>
  typeof value === 'string' ? <Passage value={value} {...props} /> : <Lines value={value} {...props} />;

function Body({ label, value: block, onChange }: PartProps<Block>) {
  switch (block.kind) {
    case 'prose':
      return <Passage label={label} value={block.text} onChange={(text) => onChange({ ...block, text })} />;
    case 'transcript':
      return <Lines label={label} value={block.lines} onChange={(lines) => onChange({ ...block, lines })} />;
    case 'facts':
      return (
        <Rows
          label={label}
          names={['Label', 'Value']}
          value={block.facts.map((fact) => [fact.label, fact.value])}
          onChange={(rows) => onChange({ ...block, facts: rows.map(([name, value]) => ({ label: name, value })) })}
        />
      );
    case 'pair': {
      const [first, second] = block.texts;
      return (
        <>
          <PairSide
            label="First text"
            value={first}
            onChange={(text) => onChange({ ...block, texts: [text, second] })}
          />
          <PairSide
            label="Second text"
            value={second}
            onChange={(text) => onChange({ ...block, texts: [first, text] })}
          />
        </>
      );
    }
  }
}

/** An item's text, edited in the layout that it has. */
export function BlockFields({ value: blocks, onChange }: Omit<PartProps<Block[]>, 'label'>) {
  return blocks.map((block, at) => {
    const number = blocks.length > 1 ? ` ${at + 1}` : '';
    const change = (changed: Block) => onChange(blocks.with(at, changed));
    return (
      <div key={at} className="stack tight">
        {block.heading !== undefined && (
          <TextField
            label={`Heading${number}`}
            value={block.heading}
            onChange={(heading) => change({ ...block, heading })}
          />
        )}
        <Body label={`Text${number}`} value={block} onChange={change} />
      </div>
    );
  });
}
