/** For when a change takes away the control that made it. In the text, undo and Space work. */
export const focusText = (): void => document.querySelector<HTMLElement>("[role=application]")?.focus();
