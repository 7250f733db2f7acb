/** The ballots that tie for the most votes, one for each choice, in the order cast. `keyOf` says which are alike. */
export function leadersOf<Ballot>(ballots: readonly Ballot[], keyOf: (ballot: Ballot) => unknown): Ballot[] {
  const groups = [...Map.groupBy(ballots, keyOf).values()];
  const most = Math.max(...groups.map(({ length }) => length));
  return groups.flatMap((group) => (group.length === most ? [group[0]!] : []));
}
