import { create } from 'zustand';

export interface Appearance {
  theme: 'system' | 'light' | 'dark';
  /** Single-key shortcuts can fight with speech input and screen readers, so they can be switched off. */
  singleKeys: boolean;
}

export const useAppearance = create<Appearance>(() => ({ theme: 'system', singleKeys: true }));

useAppearance.subscribe(({ theme }) => (document.documentElement.dataset['theme'] = theme));
