import { useId, useState } from 'react';
import { CORE_TERMS, type TermEntry } from '../../shared/glossary.ts';
import './term.css';

/** The page adds the benchmarks' terms, in renderer/app/benchmarks/. */
export const GLOSSARY: TermEntry[] = [...CORE_TERMS];

const entryFor = (word: string) =>
  GLOSSARY.find(({ term, plural }) => [word, word.toLowerCase()].some((each) => each === term || each === plural));

/** A word of the glossary, which gives its meaning when pressed. `of` names the term, if the text does not. */
export function Term({ children, of = children }: { children: string; of?: string }) {
  const id = useId();
  const [isOpen, setOpen] = useState(false);
  const entry = entryFor(of);
  if (!entry) return children;
  return (
    <>
      <button type="button" className="term" popoverTarget={id} title={entry.meaning}>
        {children}
      </button>
      <span id={id} popover="auto" className="meaning" onToggle={({ newState }) => setOpen(newState === 'open')}>
        {isOpen && entry.meaning}
      </span>
    </>
  );
}

/** A text in which each term of the glossary is a `Term` where it first appears. */
export function Explained({ children }: { children: string }) {
  const pieces = children.split(/(\([\p{L}\p{N}_-]+\)|[\p{L}\p{N}_-]+)/u);
  const words = pieces.map((piece) => piece.replace(/^\((.+)\)$/, '$1'));
  // A judge's "own family" of models is not the glossary's family of items.
  const entries = words.map((word, at) => (word === 'family' && words[at - 2] === 'own' ? undefined : entryFor(word)));
  return pieces.map((piece, at) => {
    if (!entries[at] || entries.indexOf(entries[at]) !== at) return piece;
    const term = <Term key={at}>{words[at]!}</Term>;
    // A line could otherwise break between a bracket and the button.
    return piece === words[at] ? (
      term
    ) : (
      <span key={at} className="bracketed-term">
        ({term})
      </span>
    );
  });
}
