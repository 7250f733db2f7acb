import { type ChartBlock, type DrawnBlock, type PlacedSection, printedBlocks } from '../../../../shared/report.ts';

/** Each takes some milliseconds, and a study of many sets has hundreds. */
const MOST_DRAWN_IN_APPENDIX = 40;
const WIDTH = 760;
const MARGIN = 12;
const LEGEND_LINE = 18;
const FONT = 'Helvetica, Arial, sans-serif';

/** The light theme's colours, written out: a saved chart has no style sheet, and paper is white. */
const COLOURS = new Map(
  Object.entries({
    background: '#ffffff',
    panel: '#f3f1ed',
    text: '#1f2328',
    muted: '#5a626c',
    line: '#dfdcd6',
    edge: '#8c929a',
    accent: '#006ba8',
    tint: '#e6f0f6',
    warning: '#b04a00',
    blue: '#0072b2',
    orange: '#d55e00',
    green: '#009e73',
    pink: '#cc79a7',
    yellow: '#e69f00',
    sky: '#56b4e9',
    grey: '#a9aeb5',
  }),
);

const withColours = (value: string) =>
  value.replace(
    /var\(--(?:plot-)?([a-z]+)\)|currentColor/g,
    (_, name: string | undefined) => COLOURS.get(name ?? 'text') ?? 'none',
  );

export const escapeMarkup = (text: string): string =>
  text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`).replace(/(?![\t\n])\p{Cc}/gu, ' ');

/** Writes the drawing as XML, leaving out what means something only inside the app: styles, links and ARIA. */
function markupOf(node: Node): string {
  if (!('tagName' in node)) return escapeMarkup(node.textContent ?? '');
  const element = node as Element;
  const [tag, inner] = [element.localName, Array.from(element.childNodes, markupOf).join('')];
  if (tag === 'style') return '';
  const attributes = Array.from(element.attributes)
    .filter(({ name }) => !/^(aria-|xlink|href|target|class|style|xmlns)/.test(name))
    .map(({ name, value }) => ` ${name}="${escapeMarkup(withColours(value))}"`);
  const name = tag === 'a' ? 'g' : tag;
  return `<${name}${attributes.join('')}>${inner}</${name}>`;
}

function legendLine([text, colour]: readonly [string, string], top: number): string {
  const swatch = `<rect x="${MARGIN}" y="${top}" width="10" height="10" fill="${withColours(colour)}"/>`;
  return `${swatch}<text x="${MARGIN + 16}" y="${top + 9}" font-size="12" font-family="${FONT}">${escapeMarkup(text)}</text>`;
}

/** Turns each chart into a picture that stands alone. Unless `all` are asked for, a long appendix is left partly undrawn. */
export async function drawCharts(
  sections: readonly PlacedSection[],
  all = false,
): Promise<PlacedSection<DrawnBlock>[]> {
  // Loaded here, so that a report with no pictures starts without them.
  const [{ plot }, { parseHTML }] = await Promise.all([import('@observablehq/plot'), import('linkedom')]);
  const { document } = parseHTML('<html><body></body></html>');

  function draw(block: ChartBlock<unknown>): string {
    const drawing = plot({ width: WIDTH, ...block.options(WIDTH), document, figure: false });
    drawing.setAttribute('font-size', '12');
    drawing.setAttribute('font-family', FONT);
    drawing.setAttribute('overflow', 'visible');
    const [width = 0, foot = 0] = ['width', 'height'].map((side) => Number(drawing.getAttribute(side)) + 2 * MARGIN);
    const legend = (block.legend ?? []).map((entry, line) => legendLine(entry, foot + line * LEGEND_LINE));
    const height = foot + legend.length * LEGEND_LINE;
    return (
      `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img">` +
      `<title>${escapeMarkup(block.title)}</title><rect width="100%" height="100%" fill="#ffffff"/>` +
      `<g transform="translate(${MARGIN},${MARGIN})">${markupOf(drawing)}</g>${legend.join('')}</svg>`
    );
  }

  let inAppendix = 0;
  return sections.map((section) => ({
    ...section,
    blocks: printedBlocks(section.blocks).map((block): DrawnBlock => {
      if (block.kind !== 'chart') return block;
      const isDrawn = all || section.place !== 'Appendix' || ++inAppendix <= MOST_DRAWN_IN_APPENDIX;
      const { title, subject, lead: note } = block;
      return { kind: 'picture', title, subject, note, svg: isDrawn ? draw(block) : null };
    }),
  }));
}
