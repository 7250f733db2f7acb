import type { Rater } from '../../../shared/nouns/rater.ts';
import { owner } from '../../api/client.ts';
import { useQuery } from '../../api/hooks.ts';
import { Facts } from '../../ui/Blocks.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Loaded } from '../../ui/states.tsx';
import { formatMoment } from '../../ui/time.ts';

const LANGUAGES = { en: 'English', zh: 'Chinese' };

export function RaterDetails({ rater, onClose }: { rater: Rater; onClose(): void }) {
  return (
    <Dialog title={rater.name} onClose={onClose}>
      <Loaded query={useQuery(owner.describeRater, { id: rater.id })}>
        {({ participantId, consents, completionCode, background, note }) => {
          const agreed = consents.map(
            ({ version, language, at }) => `version ${version} in ${LANGUAGES[language]}, ${formatMoment(at)}`,
          );
          return (
            <Facts
              facts={[
                ...(participantId ? [{ label: 'Participant id', value: <code>{participantId}</code> }] : []),
                { label: 'Consent', value: agreed.join('; ') || 'none recorded' },
                ...(completionCode ? [{ label: 'Completion code', value: <code>{completionCode}</code> }] : []),
                ...background.map(({ question, value }) => ({ label: question, value })),
                ...(note ? [{ label: 'Note', value: note }] : []),
              ]}
            />
          );
        }}
      </Loaded>
    </Dialog>
  );
}
