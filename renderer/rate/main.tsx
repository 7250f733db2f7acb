import '../ui/no-eval.ts';
import { mount } from '../ui/mount.tsx';
import { RaterPage } from './RaterPage.tsx';

mount(<RaterPage />);
