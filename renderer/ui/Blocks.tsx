import { Fragment, type ReactNode } from 'react';
import { type Block, plainText, type TranscriptLine } from '../../shared/nouns/item.ts';

export function Facts({ facts }: { facts: readonly { label: string; value: ReactNode }[] }) {
  return (
    <dl className="facts">
      {facts.map(({ label, value }, index) => (
        <Fragment key={index}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </Fragment>
      ))}
    </dl>
  );
}

function Line({ speaker, text }: TranscriptLine) {
  if (!speaker) return <p className="narration">{text}</p>;
  return (
    <p className="transcript-line">
      <strong>{speaker} </strong>
      <span dir="auto">{text}</span>
    </p>
  );
}

function BlockBody({ block }: { block: Block }) {
  switch (block.kind) {
    case 'prose':
      return <p dir="auto">{block.text}</p>;
    case 'transcript':
      return block.lines.map((line, index) => <Line key={index} {...line} />);
    case 'facts':
      return <Facts facts={block.facts} />;
    case 'pair':
      return <p dir="auto">{plainText([block])}</p>;
  }
}

/** An item's text, as raters read it. */
export function Blocks({ blocks }: { blocks: readonly Block[] }) {
  return (
    <div className="reading stack loose">
      {blocks.map((block, index) => (
        <div key={index} className="stack">
          {block.heading && <h2 className="block-heading">{block.heading}</h2>}
          <BlockBody block={block} />
        </div>
      ))}
    </div>
  );
}
