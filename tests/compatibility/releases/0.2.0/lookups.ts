export const idsByName = (rows) => Object.fromEntries(rows.map(({ id, name }) => [name, id]));

export const findItems = async (owner, setId, text = '') =>
  (await owner.searchItems({ setId, text, where: [], status: null, among: null })).ids;

export async function tableOf({ owner, download }, kind) {
  return JSON.parse(await download(await owner.prepareExport({ kind, format: 'json', pseudonyms: false })));
}

export const roundOf = (setId, size, raterIds, more = {}) => ({
  sets: [{ setId, size }],
  answersPerItem: raterIds.length,
  raterIds,
  balanceBy: [],
  seed: 1,
  relaxFamilies: false,
  ...more,
});

/** The request that has someone shadow the imported haggle, and not the scripted model's. */
export async function shadowingFor(owner, raterId) {
  const games = await owner.listGames({ withShadowing: true });
  const { id: game, sources } = games.find(({ shadows }) => shadows === 'marketplace');
  const { source } = sources.find((each) => !each.source.includes('scripted'));
  const opponent = { kind: 'people', sharedScreen: false };
  return { game, source, where: [], raterIds: [raterId], opponent, gamesEach: 1, practice: false };
}
