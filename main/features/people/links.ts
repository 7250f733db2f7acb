import { enrolmentOf } from '../../store/enrolment.ts';
import { participantIds } from '../../store/participants.ts';
import { linkOf, listPeople } from '../../store/raters.ts';
import type { Study } from '../../store/study.ts';

/** Each named person's way into the room, to follow its origin. The key comes after `#`, which stays out of requests' addresses. */
export function listLinks(study: Study) {
  const joined = participantIds(study);
  const people = listPeople(study).filter(({ id }) => !joined.has(id));
  return study.write(() =>
    people.map(({ id, name }) => {
      const { excluded, linkRevoked } = enrolmentOf(study, id);
      return { id, name, excluded, path: excluded || linkRevoked ? null : `/rate#${linkOf(study, id)}` };
    }),
  );
}
