import { asWorded, type CardFace } from '../cards.ts';
import { ABSTAIN_LABEL } from '../nouns/answer.ts';
import type { CardQuestion } from '../nouns/card.ts';
import { plainText } from '../nouns/item.ts';

/** A question's name in the tasks and in their results. */
const tagOf = (index: number): string => `q${index + 1}`;

/** Everything that users wrote is in the tasks, so the configuration holds no text of theirs. */
export function labellingConfig(questions: readonly CardQuestion[]): string {
  const controls = questions.flatMap(({ kind, optional }, index) => {
    const tag = tagOf(index);
    const common = `name="${tag}" toName="text" required="${!optional}"`;
    const control =
      kind === 'text'
        ? `<TextArea ${common} rows="3" maxSubmissions="1" editable="true"/>`
        : `<Choices ${common} value="$${tag}_options" choice="${kind === 'multiple' ? 'multiple' : 'single-radio'}"/>`;
    return [`<Header value="$${tag}_prompt"/>`, control];
  });
  const tags = ['<Text name="instructions" value="$instructions"/>', '<Text name="text" value="$text"/>', ...controls];
  return `<View style="white-space: pre-wrap">\n${tags.map((tag) => `  ${tag}\n`).join('')}</View>\n`;
}

export function taskOf(token: string, { instructions, toldCredit, blocks, questions }: CardFace) {
  const credit =
    toldCredit === null ? '' : `A right answer earns 1, "${ABSTAIN_LABEL}" ${toldCredit} and a wrong answer 0.`;
  const asked = questions
    .map(asWorded)
    .flatMap(({ kind, prompt, anchors, options, allowAbstain }, index): [string, unknown][] => {
      const choices = [...new Set([...options, ...(allowAbstain ? [ABSTAIN_LABEL] : [])])].map((value) => ({ value }));
      const wording: [string, unknown] = [`${tagOf(index)}_prompt`, `${prompt}\n${anchors}`.trim()];
      return kind === 'text' ? [wording] : [wording, [`${tagOf(index)}_options`, choices]];
    });
  return {
    data: {
      item_id: token,
      instructions: `${instructions}\n${credit}`.trim(),
      text: plainText(blocks),
      ...Object.fromEntries(asked),
    },
  };
}
