import { useAppearance } from './appearance.ts';
import { Dialog } from './Dialog.tsx';
import { CheckField, SelectField } from './fields.tsx';

export type Shortcut = readonly [keys: string, does: string];

export function ShortcutSheet({ shortcuts, onClose }: { shortcuts: readonly Shortcut[]; onClose(): void }) {
  const { theme, singleKeys } = useAppearance();
  return (
    <Dialog title="Keys and appearance" onClose={onClose}>
      <dl className="facts">
        {shortcuts.flatMap(([keys, does]) => [
          <dt key={keys}>
            <kbd>{keys}</kbd>
          </dt>,
          <dd key={`${keys} does`}>{does}</dd>,
        ])}
      </dl>
      <CheckField
        label="Use single-key shortcuts"
        value={singleKeys}
        onChange={(on) => useAppearance.setState({ singleKeys: on })}
      />
      <SelectField
        label="Theme"
        value={theme}
        choices={[
          ['system', 'Follow the system'],
          ['light', 'Light'],
          ['dark', 'Dark'],
        ]}
        onChange={(chosen) => useAppearance.setState({ theme: chosen })}
      />
    </Dialog>
  );
}
