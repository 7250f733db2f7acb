import { useState } from 'react';
import { ActionButton } from './ActionButton.tsx';

export function CopyButton({ text, className, children }: { text: string; className?: string; children: string }) {
  const [copied, setCopied] = useState<string | null>(null);
  const copy = () => navigator.clipboard.writeText(text).then(() => setCopied(text));
  return (
    <ActionButton className={className} refresh={false} run={copy}>
      {copied === text ? 'Copied' : children}
    </ActionButton>
  );
}
