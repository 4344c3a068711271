import type { KeyboardEvent } from "react";

/** Safari ends a composition before it reports the Enter that did so, and marks that key only by this code. */
const COMPOSING_KEY_CODE = 229;

export function isComposing({ nativeEvent }: KeyboardEvent): boolean {
  return nativeEvent.isComposing || nativeEvent.keyCode === COMPOSING_KEY_CODE;
}

/** Enter submits a text area's form and Shift+Enter breaks the line. An Enter that picks an IME's word does neither. */
export function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  const { key, shiftKey } = event.nativeEvent;
  if (key !== "Enter" || shiftKey || isComposing(event)) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}
