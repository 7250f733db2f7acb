// One rule orders the report. A result that has a finding, or asks for the place, is in the body, and whatever a screen folds away is in the appendix.
import {
  hasContent,
  paragraphs,
  type PlacedSection,
  type ReportBlock,
  type ReportSection,
} from '../../../../shared/report.ts';
import { quotedList } from '../../../../shared/text.ts';
import { forPaper } from './for-paper.ts';
import { summaryBlocks } from './summary.ts';

const MOST_POINTED_TO = 3;

const isFold = ({ kind }: ReportBlock) => kind === 'fold';
const isCaution = (block: ReportBlock) => block.kind === 'paragraph' && block.role === 'caution';

const cautionsIn = ({ blocks }: ReportSection): string[] =>
  blocks.flatMap((block) => (block.kind === 'paragraph' && isCaution(block) ? block.text : []));

/** The summary, the results, the methods and the appendix. Between them they hold every block. */
export function arrange(given: readonly ReportSection[]): PlacedSection[] {
  const sections = given.map((section) => ({ ...section, blocks: section.blocks.filter(hasContent) }));
  const methods = sections.filter(({ place }) => place === 'Methods');
  // Until there is a finding, whatever there is stands in for the results.
  const hasFindings = sections.some(({ findings }) => findings?.length);
  const isResult = ({ place, findings }: ReportSection) =>
    place ? place === 'Results' : !hasFindings || Boolean(findings?.length);
  const results = new Map(
    sections
      .filter(isResult)
      .map((section, at) => [section, { ...section, ...forPaper(section), number: String(at + 1) }]),
  );

  const findings = [...results.values()].flatMap((result) =>
    (result.findings ?? []).map((finding) => ({ ...finding, number: result.number, cautions: cautionsIn(result) })),
  );
  const chart = results
    .values()
    .flatMap(({ shown, findings: own }) => (own?.length ? shown : []))
    .find(({ kind }) => kind === 'chart');
  const unsummed = [...results.values()].filter(({ findings: own }) => hasFindings && !own?.length);
  const pointer = paragraphs(
    unsummed.length > 0 &&
      `Further results are in ${quotedList(
        unsummed.map(({ number, title }) => `${number}. ${title}`),
        MOST_POINTED_TO,
      )}.`,
  );
  const summary = [...summaryBlocks(findings, methods.flatMap(cautionsIn)), ...pointer, ...(chart ? [chart] : [])];

  const appendix = sections
    .map((section) => {
      if (!results.has(section) && !methods.includes(section)) return section;
      const further = [...(results.get(section)?.inFull ?? []), ...section.blocks.filter(isFold)];
      // A part of the appendix can be read alone, so it repeats the cautions.
      const blocks = further.length > 0 ? [...section.blocks.filter(isCaution), ...further] : [];
      return { title: `${section.title}, in detail`, blocks };
    })
    .filter(({ blocks }) => blocks.length > 0);

  const placed: PlacedSection[] = [
    { place: 'Summary', number: '', title: 'Summary', blocks: summary },
    ...Array.from(results.values(), ({ number, title, shown }): PlacedSection => {
      return { place: 'Results', number, title, blocks: shown.filter((block) => !isFold(block)) };
    }),
    ...methods.map(({ title, blocks }): PlacedSection => {
      return {
        place: 'Methods',
        number: '',
        title,
        blocks: blocks.filter((block) => !isFold(block) && !isCaution(block)),
      };
    }),
    ...appendix.map(({ title, blocks }, at): PlacedSection => ({
      place: 'Appendix',
      number: `A${at + 1}`,
      title,
      blocks,
    })),
  ];
  return placed.filter(({ blocks }) => blocks.length > 0);
}
