import { type ComponentType, lazy, Suspense } from 'react';

const AsWritten = ({ text }: { text: string }) => <p dir="auto">{text}</p>;

// The renderer is larger than the rest of a rater's page. It is fetched when first needed, and the smaller of the two
// builds of a packet leaves it out.
const Markdown = import.meta.env.WITHOUT_MARKDOWN
  ? AsWritten
  : lazy<ComponentType<{ text: string }>>(() =>
      import('./markdown/Markdown.tsx').then(
        (loaded) => ({ default: loaded.Markdown }),
        () => ({ default: AsWritten }),
      ),
    );

export function FormattedText({ text }: { text: string }) {
  return (
    <Suspense fallback={<AsWritten text={text} />}>
      <Markdown text={text} />
    </Suspense>
  );
}
