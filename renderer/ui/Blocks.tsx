import { Fragment, type ReactNode, useState } from 'react';
import { type Block, type PairText, TEXT_NAMES, type TranscriptLine } from '../../shared/nouns/item.ts';
import { FormattedText } from './FormattedText.tsx';
import { useShortcuts } from './keys.ts';
import { defineStrings } from './language/strings.ts';

const useStrings = defineStrings('blocks', {
  en: { raw: 'Raw text', empty: 'This text is empty.' },
  zh: { raw: '原始文本', empty: '这段文本是空的。' },
});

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

interface Showing {
  isFormatted: boolean;
  /** Of a pair's two texts. */
  textNames: readonly string[];
}

function Line({ speaker, text, isFormatted }: TranscriptLine & { isFormatted: boolean }) {
  if (!speaker) return isFormatted ? <FormattedText text={text} /> : <p className="narration">{text}</p>;
  return (
    <div className="transcript-line">
      <strong>{speaker} </strong>
      {isFormatted ? <FormattedText text={text} /> : <span dir="auto">{text}</span>}
    </div>
  );
}

function Words({ text, isFormatted }: { text: PairText; isFormatted: boolean }) {
  if (typeof text !== 'string')
    return text.map((line, index) => <Line key={index} {...line} isFormatted={isFormatted} />);
  return isFormatted ? <FormattedText text={text} /> : <p dir="auto">{text}</p>;
}

function Pair({ texts, textNames, isFormatted }: Showing & { texts: readonly PairText[] }) {
  const t = useStrings();
  return (
    <div className="pair">
      {texts.map((text, place) => (
        <div key={place} className="stack" role="group" aria-label={textNames[place]}>
          <h2 className="block-heading">{textNames[place]}</h2>
          {typeof text === 'string' && text.trim() === '' ? (
            <p className="narration">{t('empty')}</p>
          ) : (
            <Words text={text} isFormatted={isFormatted} />
          )}
        </div>
      ))}
    </div>
  );
}

function BlockBody({ block, isFormatted, textNames }: Showing & { block: Block }) {
  switch (block.kind) {
    case 'prose':
      return <Words text={block.text} isFormatted={isFormatted} />;
    case 'transcript':
      return <Words text={block.lines} isFormatted={isFormatted} />;
    case 'facts':
      return <Facts facts={block.facts} />;
    case 'pair':
      return <Pair texts={block.texts} textNames={textNames} isFormatted={isFormatted} />;
  }
}

function RawSwitch({ isRaw, toggle }: { isRaw: boolean; toggle(): void }) {
  const t = useStrings();
  useShortcuts({ r: toggle });
  // A click leaves the focus where it was, so that Enter still goes on to the next item.
  return (
    <button
      type="button"
      className="quiet raw-switch"
      aria-pressed={isRaw}
      data-repeatable
      onMouseDown={(event) => event.preventDefault()}
      onClick={toggle}
    >
      <kbd aria-hidden>R</kbd> {t('raw')}
    </button>
  );
}

interface BlocksProps {
  blocks: readonly Block[];
  markdown?: boolean;
  textNames?: readonly string[];
}

/** An item's text, as raters read it. */
export function Blocks({ blocks, markdown = false, textNames = TEXT_NAMES }: BlocksProps) {
  const [isRaw, setRaw] = useState(false);
  return (
    <div className="reading stack loose">
      {markdown && <RawSwitch isRaw={isRaw} toggle={() => setRaw(!isRaw)} />}
      {blocks.map((block, index) => (
        <div key={index} className="stack">
          {block.heading && <h2 className="block-heading">{block.heading}</h2>}
          <BlockBody block={block} isFormatted={markdown && !isRaw} textNames={textNames} />
        </div>
      ))}
    </div>
  );
}
