import { type ReactNode, StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import './styles/base.css';
import './styles/controls.css';
import './styles/figures.css';
import './styles/item-text.css';
import { guardPresses } from './presses.ts';

export function mount(page: ReactNode): void {
  guardPresses();
  createRoot(document.getElementById('root') ?? document.body).render(<StrictMode>{page}</StrictMode>);
}
