import type { ComponentProps } from 'react';
import { z } from 'zod';
import { Chosen, followStory, PackedStory } from '../../../../shared/benchmarks/socialeval/packed.ts';
import type { Move } from '../../../../shared/play/episode.ts';
import type { PacketWorkProps, PacketWorkScreen } from '../../../rater/packet/work-screens.ts';
import { useAttempt } from '../../../rater/parts/attempt.tsx';
import { PlayFrame } from '../../../rater/play/PlayFrame.tsx';
import { useFailureText } from '../../../ui/language/failures.ts';
import { StorySeat } from './StorySeat.tsx';
import { useStoryStrings } from './strings.ts';

/** The rater has read a story's ending, and gone on. */
const Closed = z.object({ closed: z.int() });

export function currentStory({ content, marks }: PacketWorkProps) {
  const stories = z.array(PackedStory).parse(content);
  const closed = new Set(marks.map((mark) => Closed.safeParse(mark.content).data?.closed));
  const index = stories.findIndex((_, place) => !closed.has(place));
  const chosen = marks.flatMap((mark) => Chosen.safeParse(mark.content).data ?? []);
  return stories[index] && { index, total: stories.length, ...followStory(stories[index], index, chosen) };
}

export function PackedStories({ content, marks, write, ...surround }: ComponentProps<PacketWorkScreen['Screen']>) {
  const t = useStoryStrings();
  const failureText = useFailureText();
  const { failure, attempt } = useAttempt();
  const { index, total, node, view } = currentStory({ content, marks })!;
  const send = ({ args }: Move) =>
    attempt(() =>
      write({ story: index, node, place: view.choices.findIndex(({ id }) => id === args.choice) } satisfies Chosen),
    );
  const close = () => attempt(() => write({ closed: index }).then(() => scrollTo(0, 0)));
  return (
    <PlayFrame {...surround} title={t('storyOf', { number: index + 1, total })}>
      <StorySeat key={index} view={view} active send={send} problem={failure && failureText(failure)}>
        <button type="button" className="primary" onClick={close}>
          {t('continue')}
        </button>
      </StorySeat>
    </PlayFrame>
  );
}
