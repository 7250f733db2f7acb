// The report's first page. It adds no words of its own to a finding, but for what its terms mean.
import type { Finding } from '../../../../shared/finding.ts';
import { CORE_TERMS, type TermEntry } from '../../../../shared/glossary.ts';
import {
  cautions,
  type Paragraph,
  paragraph,
  paragraphs,
  type ReportBlock,
  sentences,
  SIMULATED,
  SIMULATED_ROWS,
} from '../../../../shared/report.ts';
import { sumOf } from '../../../../shared/sums.ts';
import { andList, formatCount } from '../../../../shared/text.ts';
import { REPORT_EXTENSIONS } from '../../results/report-request.ts';

/** What a printed page holds beside its title and a chart. Where findings must be left out anyway, it is not crammed. */
const PAGE = { mostLines: 64, easyLines: 38, lineLength: 140, linesBetweenParagraphs: 0.25 };

const UNDECIDED: TermEntry = {
  term: 'undecided',
  meaning: '“Undecided” means that the data show neither a difference nor that the two are equivalent.',
};

/** A finding, with the number and the cautions of the result that it comes from. */
export interface NumberedFinding extends Finding {
  number: string;
  cautions: string[];
}

/** Each term is explained after the first paragraph that uses it. */
function explained(page: readonly Paragraph[]): Paragraph[] {
  const unexplained = new Set([
    ...REPORT_EXTENSIONS.flatMap(({ terms = [] }) => terms),
    ...CORE_TERMS.filter(({ term }) => term === 'unparsed' || term === 'gold'),
    UNDECIDED,
  ]);
  return page.map((each) => {
    const words = new Set(sentences(each.lead, each.text).split(/\P{L}+/u));
    const used = [...unexplained].filter(({ term, plural = term }) => words.has(term) || words.has(plural));
    for (const entry of used) unexplained.delete(entry);
    return { ...each, aside: sentences(...used.map(({ meaning }) => meaning)) };
  });
}

/** Each is said once, with the numbers of the findings that it limits. */
function caveatParagraphs(shown: readonly NumberedFinding[], ofStudy: readonly string[]): Paragraph[] {
  const caveats = shown.flatMap(({ number, limits, cautions: ofResult, simulated }) =>
    [...limits, ...ofResult]
      .filter((text) => !simulated || (text !== SIMULATED && text !== SIMULATED_ROWS))
      .filter((text) => !ofStudy.some((told) => told.includes(text)))
      .map((text) => ({ number, text })),
  );
  const told = Array.from(
    Map.groupBy(caveats, ({ text }) => text),
    ([text, own]) => {
      const numbers = [...new Set(own.map(({ number }) => number))];
      const which = `${numbers.length > 1 ? 'each of ' : ''}${andList(numbers)}`;
      return { lead: `Caveat on ${numbers.length === shown.length ? 'each finding above' : which}`, text };
    },
  );
  return Array.from(
    Map.groupBy(told, ({ lead }) => lead),
    ([lead, own]) => ({ kind: 'paragraph', lead, text: sentences(...own.map(({ text }) => text)) }),
  );
}

const linesOf = ({ lead = '', text, aside = '' }: Paragraph): number =>
  Math.ceil((lead + text + aside).length / PAGE.lineLength) + PAGE.linesBetweenParagraphs;

/** The first of each kind, then the second of each, so that a hundred sets cannot crowd out one audit. */
const byTurns = (all: readonly NumberedFinding[]): NumberedFinding[] =>
  [...Map.groupBy(all, ({ screen }) => screen).values()]
    .flatMap((ofKind) => ofKind.map((finding, turn) => ({ finding, turn })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ finding }) => finding);

/** As many findings as fit on a page, after what limits them all and before what limits some. */
export function summaryBlocks(all: readonly NumberedFinding[], ofStudy: readonly string[]): ReportBlock[] {
  const simulated = all.filter((finding) => finding.simulated).length;
  const areMixed = simulated > 0 && simulated < all.length;
  const opening = cautions(
    simulated > 0 && sentences(SIMULATED, areMixed && 'That holds for each finding marked “simulated”.'),
    ...ofStudy,
  );
  function pageOf(chosen: readonly NumberedFinding[]): Paragraph[] {
    const shown = all.filter((finding) => chosen.includes(finding));
    const rest = paragraphs(
      shown.length < all.length &&
        `This summary has room for ${shown.length} of the ${formatCount(all.length)} findings. The others are with their tables, in the sections of the full report.`,
    );
    const found = shown.map(({ number, title, text, simulated: isSimulated }) => ({
      ...paragraph(text, 'finding'),
      lead: `${number}. ${title}${isSimulated && areMixed ? ' (simulated)' : ''}`,
    }));
    return explained([...opening, ...found, ...rest, ...caveatParagraphs(shown, ofStudy)]);
  }
  const whole = pageOf(all);
  if (sumOf(whole, linesOf) <= PAGE.mostLines) return whole;
  const ranked = byTurns(all);
  const fitting = ranked.findIndex((_, at) => sumOf(pageOf(ranked.slice(0, at + 1)), linesOf) > PAGE.easyLines);
  return pageOf(ranked.slice(0, Math.max(1, fitting)));
}
