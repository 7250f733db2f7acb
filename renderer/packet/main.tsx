import '../ui/no-eval.ts';
import { Packet } from '../../shared/panel/packet.ts';
import { speakRatersLanguage } from '../language/LanguageSwitch.tsx';
import { mount } from '../ui/mount.tsx';
import { openJournal } from './journal.ts';
import { BrokenPacket, PacketPage } from './PacketPage.tsx';

async function start(): Promise<void> {
  // Without it no ballot could be sealed, and the rater must learn that before they do the work.
  if (!crypto.subtle) throw new Error('This page has no Web Crypto.');
  const packet = Packet.parse(JSON.parse(document.getElementById('packet')?.textContent ?? ''));
  const journal = await openJournal(packet);
  addEventListener('beforeunload', (event) => {
    const { warning, marks } = journal.getState();
    if (warning === 'notStoring' && marks.length > 0) event.preventDefault();
  });
  addEventListener('focus', () => void journal.getState().catchUp());
  mount(<PacketPage packet={packet} journal={journal} />);
}

speakRatersLanguage();
start().catch((error: unknown) => {
  console.error(error);
  mount(<BrokenPacket />);
});
