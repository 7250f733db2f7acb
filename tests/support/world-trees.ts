const profile = (name, fields = {}) => ({
  name,
  'public profile': `About ${name}`,
  'private profile': `Secret of ${name}`,
  goal: `Goal of ${name}`,
  ...fields,
});

/** With `skill`, the option is the right answer to a question with two wrong ones. */
export const option = (cid, skill) => ({
  cid,
  type: 'skill choice',
  content: { role: 'Ann', content: `Say ${cid}` },
  confusion: skill
    ? [
        { type: 'skill confusion', content: { role: 'Ann', content: 'Wrong one' } },
        { type: 'skill question', question: [`#question#Why ${cid}?`], skill },
        { type: 'skill confusion', content: { role: 'Ann', content: 'Wrong two' } },
      ]
    : [],
});

export const node = (cid, choices, dialog = [{ role: 'Bob', content: `Line ${cid}` }]) => ({
  cid,
  type: cid === 0 ? 'beginning' : 'choice',
  dialog,
  choices,
});

export const ending = (cid, goal, dialog = [{ role: 'description', content: `End ${cid}` }]) => ({
  cid,
  type: 'ending',
  dialog,
  choices: [],
  'goal achievement': goal,
});

/** Succeeds by 0 1 3, and by chance one time in four. Nodes 2 and 4 fail. */
const FORK = [
  node(0, [option(1), option(2)]),
  node(1, [option(3), option(4)]),
  ending(2, 0),
  ending(3, 2),
  ending(4, 1),
];

export const rawTree = ({ nodes = FORK, orientation = [1, 1], scenario = 'Once' } = {}) => ({
  predefined_profiles: [profile('Ann', { orientation }), profile('Bob')],
  scenario,
  interactive_plot: nodes,
});

export const treeFile = (fields) => JSON.stringify(rawTree(fields));
