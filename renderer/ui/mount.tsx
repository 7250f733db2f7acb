import { type ReactNode, StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import '../styles/base.css';
import '../styles/controls.css';

export function mount(page: ReactNode): void {
  createRoot(document.getElementById('root') ?? document.body).render(<StrictMode>{page}</StrictMode>);
}
