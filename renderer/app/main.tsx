import '../ui/no-eval.ts';
import { keepAppearance } from '../api/appearance.ts';
import { mount } from '../ui/mount.tsx';
import { App } from './App.tsx';

mount(<App />);
void keepAppearance();
