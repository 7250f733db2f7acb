import * as fc from 'fast-check';
import { parseHTML } from 'linkedom';
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { Markdown } from '../../../renderer/ui/markdown/Markdown.tsx';

const shown = (text) => parseHTML(renderToStaticMarkup(createElement(Markdown, { text }))).document.documentElement;
const all = (text, selector) => [...shown(text).querySelectorAll(selector)];
/** A formula is drawn in the browser, from the source in its title. */
const formulasIn = (text) => all(text, '.formula').map((formula) => formula.getAttribute('title'));

test.each([
  'It costs $5 and $10.',
  'From $5-$10, or US$3/$4 ($5) each, or $5 here and 10$ there',
  'Copy $HOME/$USER to ${A}:${B}',
  'Ranked $$ or $$$, and cheap ($$) or dear ($$)',
  '价格是$5，另一个是10$。',
  '<script>alert(1)</script> <b onclick="x()">bold</b> <!-- a comment --> &amp; &#65;',
  '![a chart](https://example.com/a.png "Sales")',
  '[1]: https://example.com "unused"',
  '[^note]: never cited',
  'See <https://example.com> and https://example.com/a_b_c and ann@example.com',
  '2*3*4 is 24, __init__ runs first, and a[i](x) takes ~5 to ~10 ms',
])('%s is shown as it was written', (text) => {
  expect(shown(text).textContent).toBe(text);
  expect(all(text, ':not(p)')).toEqual([]);
});

test('formulas are found in each of their delimiters, and never in code', () => {
  const formulas = [
    '$x_1$',
    '$2$',
    '$a*b*c$',
    '\\( a_1 + b_2 \\)',
    '$$E = mc^2$$',
    '\\[\na\n=\n+ b \\\\[2pt] c\n\\]',
    '$\\$5$',
  ];
  for (const formula of formulas) expect(formulasIn(`It is $3, so ${formula} holds.`)).toEqual([formula]);
  expect(formulasIn('| a |\n|---|\n| $|x|$ |')).toEqual(['$|x|$']);
  for (const code of ['`$x$`', '```sh\n$x$\n```', '    $x$', '1. a\n   ```\n   $x$\n   ```'])
    expect([formulasIn(code), all(code, 'code')[0].textContent.trim()]).toEqual([[], '$x$']);
});

test('tables, code, lists and lines keep all that they were given', () => {
  expect(all('| a |\n|---|\n| b | extra |', 'td').map((cell) => cell.textContent)).toEqual(['b', 'extra']);
  expect(all('1. a\n1. b\n7. c', 'li').map((entry) => entry.getAttribute('value'))).toEqual(['1', '1', '7']);
  expect(all('one\ntwo', 'br')).toHaveLength(1);
  const code = '```python title="a.py"\ndef f(): pass\n```';
  expect(all(code, '.code-title, .hljs-keyword').map((part) => part.textContent)).toEqual([
    'python title="a.py"',
    'def',
    'pass',
  ]);
  expect(shown('[the **docs**](https://example.com "Read")').textContent).toBe('the docs (https://example.com "Read")');
});

test('whatever the marks around them, no word is lost and nothing is live', () => {
  const marks = `[ ] ]( ](http://a.b/ ![ ) < > <!-- --> <a [^ ]: " * ** _ ~~ \` \`\`\` $ $$ \\( \\) \\[ \\] | # - 1. & ; \\ www.`;
  const piece = fc.constantFrom(...marks.split(' '), '\n', '\n\n', '\n|---|\n', ' ', '    ', 'WORD', 'WORD', 'WORD');
  const property = fc.property(fc.array(piece, { maxLength: 24, size: 'max' }), (pieces) => {
    const text = pieces.map((each, at) => (each === 'WORD' ? `w${at}x` : each)).join('');
    const page = shown(text);
    const readable = [page.textContent, ...[...page.querySelectorAll('.formula')].map(({ title }) => title)].join();
    for (const word of text.match(/w\d+x/g) ?? []) expect(readable).toContain(word);
    expect(readable).not.toMatch(/[\uE000\uE001]/);
    expect(page.querySelectorAll('a, img, input, [href], [src]')).toHaveLength(0);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
