import '../ui/no-eval.ts';
import { speakRatersLanguage } from '../language/LanguageSwitch.tsx';
import { mount } from '../ui/mount.tsx';
import { RaterPage } from './RaterPage.tsx';

speakRatersLanguage();
mount(<RaterPage />);
