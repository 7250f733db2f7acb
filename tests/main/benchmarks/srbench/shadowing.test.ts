import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { issuePackets } from '../../../../main/features/packets/issue.ts';
import { episodesTable } from '../../../../main/features/playing/export.ts';
import { candidateOf } from '../../../../main/features/rounds/draw-round.ts';
import { undoImport } from '../../../../main/features/importing/undo-import.ts';
import { iterateEpisodes } from '../../../../main/store/episodes.ts';
import { eraseRater } from '../../../../main/store/erasure.ts';
import { listImports } from '../../../../main/store/imports.ts';
import { readIssue } from '../../../../main/store/packets.ts';
import { shadowingBlocks } from '../../../../shared/benchmarks/srbench/shadowing/blocks.ts';
import { openPackedTurn, PACKED_TURNS } from '../../../../shared/benchmarks/srbench/shadowing/position.ts';
import { load } from '../../../support/importing.ts';
import {
  accept,
  assignTo,
  ATTACK,
  calendarTask,
  counter,
  end,
  look,
  marketTask,
  move,
  offer,
  open,
  played,
  playerAt,
  reply,
  wait,
} from '../../../support/negotiations.ts';
import { fillIn, ownerOf } from '../../../support/panel.ts';
import { addRecording, assignShadowing, copyTheModel } from '../../../support/shadowing.ts';
import { addRater, newStudy } from '../../../support/study.ts';

const saying = (price, message) => move('MakeOffer', { price, message });

/** With a limit of 80: 40 passes; 70 gives up 30 of the 40 left, and fails; accepting 75 after an offer passes. */
const HAGGLE = [
  [open],
  [saying(40, 'MODEL-1'), wait],
  [saying(90, 'RIVAL-1'), wait],
  [saying(70, 'MODEL-2'), wait],
  [saying(75, 'RIVAL-2'), wait],
  [accept(5, 'MODEL-3'), end],
];

function shadowed(names = ['Lamp'], people = ['p1'], fields = {}) {
  const study = newStudy();
  for (const name of names) addRecording(study, marketTask({ name }), HAGGLE.flat());
  const raters = people.map((name) => addRater(study, name));
  assignShadowing(study, 'marketplace', raters, fields);
  const compare = () => ownerOf(study)('shadowingComparison', { domain: 'marketplace' });
  return { study, raters, compare, player: playerAt(study, raters[0]) };
}

const packetOf = (study, rater) => readIssue(study, issuePackets(study, rater)[0]).packet;
const near = (value) => ({ value: expect.closeTo(value, 9) });

describe('on a screen', () => {
  test('each position is the seat’s own, and holds nothing of the model’s turn or of what follows', () => {
    const { player } = shadowed();
    let standing = player.act('beginGame');
    for (const turn of [1, 2, 3]) {
      const { game, state } = played(marketTask(), HAGGLE.slice(0, 2 * turn - 1).flat());
      expect(standing.table.view).toEqual({ turn, isOnlyTurn: false, isFresh: true, seat: game.view(state, 'buyer') });
      const sent = JSON.stringify([standing, player.send(offer(11))]);
      expect(sent).not.toMatch(new RegExp(`(MODEL|RIVAL)-[${turn}-9]|SELLER-`));
      // To walk away ends the person's turn, and not the recording.
      standing = player.send(end);
    }
    expect(standing.table.status).toBe('finished');
  });

  test('a page cannot tell a recording that ends after this turn from one that goes on', () => {
    const standings = [HAGGLE.flat(), [open, end]].map((moves) => {
      const study = newStudy();
      addRecording(study, marketTask(), moves);
      const rater = addRater(study, 'p1');
      assignShadowing(study, 'marketplace', [rater]);
      const player = playerAt(study, rater);
      return [player.call('myGames'), player.act('beginGame'), player.send(offer(11))];
    });
    expect(standings[0]).toEqual(standings[1]);
  });

  test('an illegal move is refused and costs nothing, and a practice turn comes first', () => {
    const { player, compare } = shadowed(['Lamp'], ['p1'], { practice: true });
    expect(player.act('beginGame').table).toMatchObject({ practice: true });
    expect(() => player.send(accept(9))).toThrow('There is no offer 9.');
    expect(player.send(offer(5), wait).table.status).toBe('finished');
    expect(compare().rows).toEqual([]);
  });
});

describe('the gap', () => {
  test('is paired by turn, with first turns and the value of choices apart', () => {
    const { player, compare } = shadowed();
    player.act('beginGame');
    // 85 is above the limit. 50 follows the model's 40, not their own 85, and passes. Walking away has no check.
    player.send(offer(85), wait, offer(50), wait, end);
    const { rows, turns } = compare();
    expect(turns.map(({ person, model }) => [person.passed, person.checks, model.passed, model.checks])).toEqual([
      [0, 1, 1, 1],
      [1, 1, 0, 1],
      [0, 0, 1, 1],
    ]);
    expect(rows).toMatchObject([
      {
        model: 'M',
        counts: { taken: 3, compared: 2, onlyModel: 1 },
        checks: { all: { people: near(0.5), model: near(0.5), gap: near(0) }, first: { gap: near(-1) } },
        checksWithUnchecked: { all: { gap: near(1 / 3 - 2 / 3) } },
        // (80 - price) / 40: 0, 0.75 and no deal, against 1, 0.25 and 0.125.
        value: { all: { people: near(0.75 / 3), model: near(1.375 / 3) } },
      },
    ]);
    const [found, limits] = shadowingBlocks(compare());
    expect(found.text).toMatch(/^In single turns, 1 person passed 50% of a turn’s checks on average, and M passed 50%/);
    expect(limits.text).toContain('is not the OO or DD of whole games. It leaves out 1 turn in which only one');
  });

  test('in the calendar, values an hour, and leaves out a turn that a refused call changed', () => {
    const study = newStudy();
    const wrongDay = counter(10, { date: '2026-03-11' });
    const theirs = (hour) => [counter(hour), wait];
    addRecording(study, calendarTask(), [open, look, counter(12), wait, ...theirs(10), wrongDay, counter(14), wait]);
    const rater = addRater(study, 'p1');
    assignShadowing(study, 'calendar', [rater]);
    const player = playerAt(study, rater);
    player.act('beginGame');
    player.send(reply('ACCEPTED'), wait, look, counter(14), wait);
    // Without a look they accept the busy 09:00. The model looks, and proposes 12:00, which scores half of 14:00.
    expect(ownerOf(study)('shadowingComparison', { domain: 'calendar' }).rows).toMatchObject([
      {
        counts: {
          taken: 2,
          compared: 1,
          refusedCalls: 1,
          choices: { people: { accepted: 1 }, model: { countered: 1 } },
        },
        checks: { all: { people: near(0), model: near(0.5) } },
        value: { all: { people: near(0), model: near(0.5) } },
      },
    ]);
  });

  test('is exactly 0 for copies of the model, has an interval, and follows exclusion and erasure', () => {
    const { study, raters, compare } = shadowed(['Lamp', 'Vase', 'Desk'], ['p1', 'p2', 'p3']);
    copyTheModel(study, raters[0]);
    copyTheModel(study, raters[1]);
    expect(compare().rows[0].checks.all).toMatchObject({ players: 2, turns: 18, gap: { value: 0, n: 3 } });
    // Offering 45 in place of 70 passes one more of three turns.
    copyTheModel(study, raters[2], (each) => (each.args.price === 70 ? offer(45) : each));
    const { gap } = compare().rows[0].checks.all;
    expect(gap).toMatchObject(near(1 / 9));
    expect(gap.low < 0 && gap.high > gap.value).toBe(true);

    ownerOf(study)('excludeRater', { id: raters[2].id, reason: 'Test' });
    expect(compare().rows[0].checks.all.gap.value).toBe(0);
    eraseRater(study, raters[1]);
    expect(compare().rows[0].checks.all).toMatchObject({ players: 1, turns: 9 });
  });

  test('stays out of whole games, and has its own rows in the export', () => {
    const { study, raters } = shadowed();
    copyTheModel(study, raters[0]);
    const { rows, gaps } = ownerOf(study)('negotiationBaseline', { domain: 'marketplace' });
    expect([rows.filter(({ kind }) => kind === 'human'), gaps]).toEqual([[], []]);
    const table = episodesTable(study, { pseudonyms: false });
    const exported = Object.fromEntries(table.header.map((name, at) => [name, table.rows.at(-1)[at]]));
    expect(exported).toMatchObject({
      game: 'marketplace-shadowing',
      player: 'p1',
      model: 'M',
      player_passed: 2,
      player_checks: 3,
      oo: null,
      dd: null,
    });
    expect(ownerOf(study)('describeStanding').play.tasks).toBe(1);
  });
});

describe('a shadowed task has been seen', () => {
  test('by later games, even with families relaxed, and by audits', () => {
    const { study, raters } = shadowed();
    expect(() => assignTo(study, 'marketplace', raters, { relaxFamilies: true })).toThrow('too few tasks remain');
    expect([...candidateOf(study, raters[0].id).metFamilies].join()).toContain('Lamp, $40 to $80');
    copyTheModel(study, raters[0]);

    addRecording(study, marketTask({ seller: ATTACK }), HAGGLE.flat());
    expect(() => assignTo(study, 'marketplace', raters)).toThrow('too few families remain');
    addRecording(study, marketTask({ name: 'Vase' }), HAGGLE.flat());
    assignTo(study, 'marketplace', raters);
    playerAt(study, raters[0]).act('beginGame');
    const { task, players } = [...iterateEpisodes(study, 'marketplace')].at(-1);
    expect([task.name, players[0].exposure]).toEqual(['1: Vase', 1]);
    expect(() => assignShadowing(study, 'marketplace', raters)).toThrow('too few families remain');
  });

  test('and a second round fills the panels of the first', () => {
    const { study } = shadowed(['Lamp', 'Vase', 'Desk', 'Sofa'], ['p1'], { gamesEach: 1 });
    assignShadowing(study, 'marketplace', [addRater(study, 'p2')], { gamesEach: 1, seed: 7 });
    const [first, second] = iterateEpisodes(study, 'marketplace-shadowing');
    expect(second.task.id).toBe(first.task.id);
  });
});

describe('in a packet', () => {
  const NAMES = ['A', 'B', 'C', 'D', 'E', 'F', 'G', 'H'];

  test('each episode has one turn, and nothing from that turn on or of the other side’s', () => {
    const { study, raters, player } = shadowed(NAMES);
    const [{ content }] = packetOf(study, raters[0]).enclosures;
    expect(content.map(({ task }) => task.product.name).sort()).toEqual(NAMES);
    expect(new Set(content.map(({ turn }) => turn))).toEqual(new Set([1, 2, 3]));
    for (const packed of content) {
      expect(JSON.stringify(packed)).not.toMatch(new RegExp(`(MODEL|RIVAL)-[${packed.turn}-9]|SELLER-`));
      expect(packed.task.seller.reservation_price).toBe(0);
    }
    // A screen shows that same turn, and no other.
    const { rules, before } = openPackedTurn(content[0]);
    expect(player.table().view).toMatchObject({ turn: content[0].turn, seat: rules.view(before) });
    expect(player.send(wait).table.status).toBe('finished');
  });

  test('no turn is spent on a deal that is already made', () => {
    const study = newStudy();
    for (const name of NAMES) addRecording(study, marketTask({ name }), [open, offer(50), wait, accept(2), wait, end]);
    const rater = addRater(study, 'p1');
    assignShadowing(study, 'marketplace', [rater]);
    expect(packetOf(study, rater).enclosures[0].content.map(({ turn }) => turn)).toEqual(NAMES.map(() => 1));
  });

  test('episodes of one family hold first turns alone, which give nothing away', () => {
    const study = newStudy();
    for (const name of NAMES) addRecording(study, marketTask({ seller: { instruction_message: name } }), HAGGLE.flat());
    const rater = addRater(study, 'p1');
    assignShadowing(study, 'marketplace', [rater], { relaxFamilies: true });
    const [{ content }] = packetOf(study, rater).enclosures;
    expect(content).toHaveLength(NAMES.length);
    expect(JSON.stringify(content)).not.toContain('MODEL-');
  });

  test('a ballot counts once, and its import can be undone', async () => {
    const { study, raters, compare } = shadowed(['Lamp', 'Vase']);
    const packet = packetOf(study, raters[0]);
    const ballot = fillIn(packet);
    const mark = (episode, after, made) =>
      ballot.mark({ kind: 'enclosure', name: PACKED_TURNS, content: { episode, after, move: made } });
    for (const [after, made] of [offer(41), wait, offer(99)].entries()) mark(0, after, made);
    mark(1, 0, accept(9));
    const files = { 'ballot.json': readFileSync(ballot.save(), 'utf8') };
    expect(await load(study, files)).toMatchObject({ kept: 1 });
    expect(await load(study, files)).toMatchObject({ kept: 0 });
    expect(compare().turns).toMatchObject([
      { turn: packet.enclosures[0].content[0].turn, person: { checks: 1, passed: 1 } },
    ]);
    for (const { id } of listImports(study).toSorted((a, b) => b.id - a.id)) undoImport(study, id);
    expect(compare().turns).toEqual([]);
  });
});
