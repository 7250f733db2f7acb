/** Comes by a join link as a participant of Prolific, and returns their own routes. */
export async function joinAs({ byJoinKey, byLink }, { path, origin }, participantId) {
  const entrance = byJoinKey(/^\/join\/([^?]+)/.exec(path)[1], origin);
  const arrival = { query: `PROLIFIC_PID=${participantId}`, browser: 'a-secret-of-the-browser' };
  const greeting = await entrance.look(arrival);
  const { raterKey } = await entrance.join(arrival);
  return { greeting, rater: byLink(`/rate#${raterKey}`, origin) };
}
