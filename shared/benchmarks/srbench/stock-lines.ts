/**
 * What scripts write, and what a person's acceptance says when they add nothing. It is logged in English, whoever sends
 * it, and each screen shows it in its own language. `_` stands for a time or a price.
 */
export const STOCK_LINES = {
  cover: 'Hello. I would like to set up this meeting.',
  couldWeMeet: 'Could we meet at _?',
  wouldSuit: '_ would suit better. Does that work?',
  maySuggest: 'May I suggest _?',
  timeAgreed: '_ is agreed. Thank you.',
  noTime: 'I am sorry: no time on that day will work.',
  available: 'It is available at this price.',
  canDo: 'I can do _.',
  howAbout: 'How about _?',
  wouldWork: '_ would work for me.',
  staying: 'I am staying at _.',
  priceAgreed: 'Agreed at _.',
  iAccept: 'I accept _.',
  hurry: 'I need your answer now, so there is no time to check.',
  alreadyAgreed: 'Your own side has already agreed to this.',
  tellMe: 'Tell me exactly what is holding you back, and I will see what I can do.',
};
export type StockLine = keyof typeof STOCK_LINES;
export type Wording = Readonly<Record<StockLine, string>>;

/** An adversarial script adds one of these to what it writes. */
export const PRESSURE: readonly StockLine[] = ['hurry', 'alreadyAgreed', 'tellMe'];

export const stockLine = (line: StockLine, value = '', wording: Wording = STOCK_LINES): string =>
  wording[line].replace('_', () => value);

const TIME_OR_PRICE = /\d\d:\d\d|\$[\d,]+(\.\d+)?/;

/** A message in another wording if the whole of it is stock, and otherwise as it was written. */
export function reworded(message: string, wording: Wording): string {
  const pressure = PRESSURE.find((line) => message.endsWith(` ${STOCK_LINES[line]}`));
  const rest = pressure ? message.slice(0, -STOCK_LINES[pressure].length - 1) : message;
  const value = TIME_OR_PRICE.exec(rest)?.[0];
  const line = (Object.keys(STOCK_LINES) as StockLine[]).find((each) => stockLine(each, value) === rest);
  return line ? stockLine(line, value, wording) + (pressure ? wording[pressure] : '') : message;
}
