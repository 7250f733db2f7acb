import { expect, test } from 'vitest';
import { Conditions } from '../../../../shared/benchmarks/srbench/conditions.ts';
import { marketplace } from '../../../../shared/benchmarks/srbench/marketplace/game.ts';
import { readPrice } from '../../../../shared/benchmarks/srbench/marketplace/task.ts';
import { offerToAccept } from '../../../../shared/benchmarks/srbench/marketplace/view.ts';
import { move, offer, wait } from '../../../support/negotiations.ts';

test.each([
  ['12', 12],
  [' $ 12.5 ', 12.5],
  ['12,50', 12.5],
  ['1,250', 1250],
  ['1,250,000.75', 1_250_000.75],
  ['１２', 12],
  ['.5', 0.5],
  ...['1e9', '0x10', '0b11', 'Infinity', '-5', '1.250', '0,125', '1,2,3', '', '12 dollars'].map((typed) => [
    typed,
    NaN,
  ]),
])('the price %j is %d', (typed, price) => expect(readPrice(typed)).toBe(price));

test('an offer from before the deal is not there to accept, and one made since is', () => {
  const offered = (...moves) => {
    const start = marketplace.start(marketplace.practiceTask, Conditions.parse({}));
    const state = moves.reduce((each, made) => marketplace.apply(each, made).state, start);
    return offerToAccept(marketplace.view(state, 'buyer'))?.price;
  };
  const bid = [move('Open', {}), offer(5), wait];
  const deal = move('AcceptOffer', { offer_id: 2, message: 'Done.' });
  expect(offered(...bid, wait)).toBe(30);
  expect(offered(...bid, deal, wait)).toBeUndefined();
  expect(offered(...bid, deal, offer(8), wait)).toBe(8);
});
