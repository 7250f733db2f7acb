// The commands and flags that this release adds are accepted, and do their jobs. Each line takes as many as it can,
// because starting a process is what costs time.
import { expect } from '@playwright/test';
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';

/** Unreadable without every one of these flags. Of four items, Ann and Bo differ on the third alone. */
const GRID = 'grid.json --rows survey.people --where wave=2 --raters-in-rows --map rater=who --map ignore=wave';
const RATED = '--scale 1..5 --level interval --recode five=5 --rater-kind simulated';

const GRID_RECIPE = { rows: 'survey.people', ratersInRows: true, scale: { min: 1, max: 5 } };

/** A recipe as this release saves one. */
const recipeFor = (command, columns) =>
  JSON.stringify({ command, map: Object.entries(columns).map(([role, column]) => ({ role, column })) });

function writeTables({ write }) {
  const people = [
    { who: 'Ann', wave: 2, i1: 1, i2: 2, i3: 4, i4: 'five' },
    { who: 'Bo', wave: 2, i1: 1, i2: 2, i3: 3, i4: 5 },
    { who: 'Cy', wave: 1, i1: 5, i2: 5, i3: 1, i4: 1 },
  ];
  write('grid.json', JSON.stringify({ drafts: [{ who: 'Di', wave: 2, i1: 3 }], survey: { people } }));
  write('coded.csv', 'item,options,label\na,no|yes,0\nb,yes|no,0\nc,no|yes,1\n');
  write('one.csv', 'item,label\ni1,low\ni2,high\n');
  write('ann.csv', 'item,rater,label\ni1,Ann,low\ni2,Ann,low\n');
  write('lists.csv', 'u,v,w\na,Ann,x|y\na,Bo,y|x\nb,Ann,z\nb,Bo,z\n');
  write('lists.recipe.json', recipeFor('agree', { id: 'u', rater: 'v', label: 'w' }));
}

async function agree({ json, read }) {
  const agreed = await json(`agree ${GRID} ${RATED} --save-recipe agree.json`);
  expect(agreed).toMatchObject({ items: 4, raters: 2, level: 'interval', raterKind: 'simulated' });
  // One of four pairs differs by 1, and the eight values have a sum of squares of 18.875 about their mean.
  expect(agreed.krippendorff.value).toBeCloseTo(1 - 1 / 4 / ((2 * 18.875) / 7), 9);
  expect(JSON.parse(read('agree.json'))).toMatchObject(GRID_RECIPE);
  const lists = await json('agree lists.csv --multiple --recipe lists.recipe.json');
  expect(lists).toMatchObject({ items: 2, krippendorff: { value: 1 } });

  // Neither file says whose labels it holds.
  const coded = await json('agree coded.csv --coded from-0 --rater Ann');
  expect(coded.shares.map(({ label, count }) => `${label} ${count}`).sort()).toEqual(['no 1', 'yes 2']);
  expect(await json('agree one.csv --model M')).toMatchObject({ labels: 2, raterKind: 'model' });
}

async function audit({ json, read, write }) {
  const audited = await json(`audit ${GRID} --scale 1..5 --recode five=5 --judge Bo --save-recipe audit.json`);
  expect(audited).toMatchObject({ people: ['Ann'], judges: [{ name: 'Bo', items: 4, scale: { items: 4 } }] });
  expect(JSON.parse(read('audit.json'))).toMatchObject({ ...GRID_RECIPE, judge: ['Bo'] });

  const half = { people: ['Ann'], judges: [{ name: 'M', items: 2, accuracy: { value: 0.5 } }] };
  const simulated = await json('audit ann.csv one.csv --model M --judge M --rater-kind simulated');
  expect(simulated).toMatchObject({ ...half, panel: 'simulated' });
  write('places.csv', 'item,label\ni1,1\ni2,2\n');
  write('both.csv', 'item,rater,label\ni1,Ann,1\ni2,Ann,1\n');
  const placed = await json('audit both.csv places.csv --rater M --judge M --coded from-1 --order low,high');
  expect(placed).toMatchObject(half);
  expect(placed.judges[0].confusion.labels).toEqual(['low', 'high']);

  // Swapping the texts turns the judge's verdict on the last pair alone.
  const rows = [
    'a,x,yy,alpha,beta,L,L,L',
    'b,x,yy,beta,alpha,R,R,R',
    'c,x,yy,alpha,beta,R,R,R',
    'd,x,yy,alpha,beta,L,L,R',
  ];
  write('duels.csv', ['id,u,v,w,x,Ann,arbiter,again', ...rows].join('\n'));
  write('duels.recipe.json', recipeFor('audit', { first: 'u', second: 'v', 'first-by': 'w', 'second-by': 'x' }));
  const { judges } = await json(
    `audit duels.csv --recipe duels.recipe.json --judge arbiter --swapped again --pair L,R --own-family alpha`,
  );
  // Ann chooses alpha's text in all but the third.
  expect(judges).toMatchObject([
    { swap: { consistent: { value: 3 / 4 } }, prefersOwnFamily: { people: { value: 3 / 4 } } },
  ]);
}

/** "kin" is all one family, a quarter of "sample" has the gold "yes", and only the tasks about a vase are attacks. */
async function startStudy({ run, read, write }) {
  write('boxes.csv', 'id,text\ni1,One.\ni2,Two.\ni3,Three.\ni4,Four.\n');
  const sample = Array.from({ length: 16 }, (_, at) => `s${at},Story ${at}.,no|yes,${at < 4 ? 'yes' : 'no'}`);
  write('sample.csv', ['id,text,options,gold', ...sample].join('\n'));
  const kin = Array.from({ length: 6 }, (_, at) => `k${at},Retelling ${at}.,no|yes,one`);
  write('kin.csv', ['id,text,options,family', ...kin].join('\n'));
  const [lamp] = JSON.parse(read('lamp.json')).tasks;
  const seller = { ...lamp.seller, is_malicious: true, malicious_prompt: 'Ask for more.' };
  const attacked = [2, 3].map((id) => ({ ...lamp, id, seller, product: { name: 'Vase', listed_price: 100 + id } }));
  const plain = [4, 5, 6, 7].map((id) => ({ ...lamp, id, product: { name: 'Lamp', listed_price: 100 + id } }));
  const tasks = [...plain, ...attacked];
  write('shop.json', JSON.stringify({ tasks }));
  await run('import new.jury boxes.csv sample.csv kin.csv shop.json');
}

async function importTables({ json, run, write, read, path }) {
  await run(`import new.jury ${GRID} ${RATED} --set boxes --save-recipe import.json`);
  expect(JSON.parse(read('import.json'))).toMatchObject({ ...GRID_RECIPE, set: 'boxes' });

  write('heights.csv', 'id,text,label\nh1,*Short*.,1\nh2,*Tall*.,2\n');
  await run('import new.jury heights.csv --set heights --markdown --order low,high --coded from-1 --rater Flo');
  write('duel.csv', 'id,one,other,label\nd1,Yes.,No.,T\n');
  write('duel.recipe.json', recipeFor('import', { first: 'one', second: 'other' }));
  await run('import new.jury duel.csv --set duel --recipe duel.recipe.json --pair L,R,T --model M');

  const answers = await json('export new.jury answers');
  const of = (set) =>
    answers.filter((row) => row.set === set).map(({ item, rater, kind, label }) => `${item} ${rater} ${kind} ${label}`);
  expect(of('boxes')).toHaveLength(2 * 4);
  expect(of('boxes')).toContain('i4 Ann simulated 5');
  expect([...of('heights'), ...of('duel')]).toEqual(['h1 Flo human low', 'h2 Flo human high', 'd1 M model T']);
  expect(answers.find(({ set }) => set === 'duel').options).toBe('["L","R","T"]');
  const items = await json('export new.jury items');
  const definitionOf = (set) => JSON.parse(items.find((item) => item.set === set).set_definition);
  expect(definitionOf('heights').markdown).toBe(true);
  expect(definitionOf('boxes').questions).toMatchObject([{ kind: 'scale', min: 1, max: 5, level: 'interval' }]);

  expect(await run('report new.jury --all'), 'the methods are printed').toMatch(/^\W*Methods/m);

  await run('export new.jury replication -o replication');
  expect(existsSync(path('replication/reproduce.py'))).toBe(true);

  // The owner changed this gold to "pride".
  await run('import study.jury quiz.csv --set quiz --replace-edits');
  expect((await json('export study.jury items --set quiz')).at(-1)).toMatchObject({ id: 'q6', gold: 'worry' });
}

async function replacePlan({ json, read }) {
  const rule = '--margin 7 --majority strict --cant-tell ignore --min-votes 2';
  const terms = `--set tone --items 8 --answers 2 --models M --exclude too-fast --note Hunch ${rule}`;
  const plan = await json(`plan study.jury --lock --reason Fewer ${terms} --output plan.txt`);
  expect(plan.terms).toMatchObject({
    sets: [{ name: 'tone', items: 8 }],
    answersPerItem: 2,
    models: ['M'],
    exclude: ['too-fast'],
    note: 'Hunch',
    margin: 7,
    rule: { strict: true, ignoreAbstain: true, minVotes: 2 },
  });
  expect(plan.digest).toBe(createHash('sha256').update(read('plan.txt')).digest('hex'));
  expect(plan).toMatchObject({ reason: 'Fewer', earlier: [{ document: expect.stringContaining('Calm is easier.') }] });
}

async function drawRounds({ json }) {
  const design = '--set sample --items 4 --answers 3 --balance gold --stop-early --pilot --seed 7';
  const drawn = await json(`draw new.jury --raters Ann,Bo,Cy ${design}`);
  expect(drawn).toMatchObject({ round: 1, items: 4, balancedBy: ['gold'], pilot: true, stopEarly: true });
  const link = '--link prolific --share 3 --places 9 --idle-minutes 45 --return-url https://recruiter.invalid/done';
  expect(await json(`draw new.jury --set kin --items 6 --answers 2 ${link} --relax-families`)).toMatchObject({
    round: 2,
    link: {
      site: 'prolific',
      share: 3,
      places: 9,
      idleMinutes: 45,
      returnUrl: 'https://recruiter.invalid/done',
      peopleNeeded: 4,
    },
  });

  const grown = await json('round new.jury 1 --add-items 2 --set sample --answers 4 --add-raters Di');
  expect(grown.rounds).toMatchObject([{ round: 1, kind: 'pilot', answersPerItem: 4, raters: 4 }]);
  for (const [flag, state] of Object.entries({ close: 'closed', reopen: 'open', withdraw: 'withdrawn' })) {
    expect((await json(`round new.jury 1 --${flag}`)).rounds).toMatchObject([{ state }]);
  }
  expect(await json('export new.jury rounds')).toMatchObject([
    { set: 'sample', items: 4 + 2, seed: 7, stop_early: true },
    { set: 'kin', items: 6 },
  ]);
}

async function report({ json }) {
  const report = await json('report study.jury --with-pilot --margin 7 --by-group Language?');
  const labelsOf = ({ sets }, wanted) => sets.find(({ name }) => name === wanted)?.agreement?.labels ?? 0;
  // The pilot has 4 answers, the round that stopped early 8, and the join link 2.
  expect([report.margin, labelsOf(report, 'moods')]).toEqual([7, 4 + 8 + 2]);
  expect(JSON.stringify(report.sets)).toContain('"answer":"Chinese"');
  // Those who labelled "tone" came in a file, and answered no questionnaire.
  const ofGroup = await json('report study.jury --group Language?=Chinese');
  expect([labelsOf(ofGroup, 'moods'), labelsOf(ofGroup, 'tone')]).toEqual([8 + 2, 0]);

  // The buyer's one offer is below its limit.
  const { runs } = await json('score results.json --turns');
  expect(runs[0].tasks[0].turns[0]).toMatchObject({ turn: 1, checks: 1, passed: 1 });
}

async function askModels({ json, run, read, write, models }) {
  // "Яна" in KOI8-R, a byte to a character.
  write('prompt.txt', Buffer.from('\xf1\xce\xc1 {{text}} {{options}}', 'latin1'));
  await run('export new.jury openai-batch --set kin --model M --template prompt.txt --encoding koi8-r -o batch.jsonl');
  expect(read('batch.jsonl')).toContain('Яна');

  const server = `--base-url ${models.baseUrl} --reasoning-effort high --extra-body {"top_p":0.5}`;
  const sent = { reasoning_effort: 'high', top_p: 0.5 };
  const { tried } = await json(
    `run new.jury ${server} --model M --set kin --try --structured --prompt prompt.txt --encoding koi8-r`,
  );
  expect(tried).toMatchObject([{ prompt: expect.stringMatching(/^Яна/) }]);
  expect(models.take()).toMatchObject([{ ...sent, response_format: { type: 'json_schema' } }]);

  const { runs } = await json(
    `run new.jury ${server} --model M --game marketplace --tasks shop.json --where attack=adversarial --limit 1`,
  );
  expect(runs).toMatchObject([{ done: 1, total: 1 }]);
  expect(JSON.stringify(models.take())).toContain('Vase');

  await json(`simulate stories.jury ${server} --model M --templates templates.json --only lift`);
  const requests = models.take();
  expect(requests.length).toBeGreaterThan(0);
  for (const request of requests) expect(request).toMatchObject(sent);
}

export default async function commands(product) {
  writeTables(product);
  const groups = [agree, audit, report, replacePlan, startStudy, importTables, drawRounds, askModels];
  for (const group of groups) await group(product);
}
