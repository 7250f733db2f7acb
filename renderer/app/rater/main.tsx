import '../../ui/no-eval.ts';
import '../benchmarks/phrasebooks.ts';
import '../benchmarks/seats.ts';
import { joinKey } from '../../api/client.ts';
import { JoinPage } from '../../rater/joining/JoinPage.tsx';
import { speakRatersLanguage } from '../../ui/language/LanguageSwitch.tsx';
import { mount } from '../../ui/mount.tsx';
import { arrive, RaterPage } from './RaterPage.tsx';

speakRatersLanguage();
if (joinKey() === undefined) void arrive();
// Another link is another person, and nothing of this one's may stay in the page.
addEventListener('hashchange', () => location.reload());
mount(
  joinKey() === undefined ? (
    <RaterPage />
  ) : (
    <JoinPage onJoined={arrive}>
      <RaterPage />
    </JoinPage>
  ),
);
