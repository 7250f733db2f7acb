import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';
import type { ManualAddress } from '../../../shared/manual.ts';

interface HelpState {
  isOpen: boolean;
  /** The way back, with the page on show last. While it is empty, the first page is being chosen. */
  visited: (ManualAddress & { scrollTop?: number })[];
}

/** Kept for as long as the window, since a guide goes on after a rater has had the computer. */
export const useHelp = create<HelpState>()(
  persist((): HelpState => ({ isOpen: false, visited: [] }), {
    name: 'juryroom-help',
    storage: createJSONStorage(() => sessionStorage),
  }),
);

export const openHelp = (): void => void useHelp.setState({ isOpen: true, visited: [] });
export const closeHelp = (): void => void useHelp.setState({ isOpen: false });
export const visit = (address: ManualAddress): void =>
  void useHelp.setState(({ visited }) => ({ visited: [...visited, address] }));
export const goBack = (): void => void useHelp.setState(({ visited }) => ({ visited: visited.slice(0, -1) }));
export const keepPlace = (scrollTop: number): void =>
  void useHelp.setState(({ visited }) => ({
    visited: visited.map((page) => (page === visited.at(-1) ? { ...page, scrollTop } : page)),
  }));
