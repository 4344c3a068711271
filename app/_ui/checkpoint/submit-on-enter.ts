import type { KeyboardEvent } from "react";

/** Safari ends a composition before it reports the Enter that did so, and marks that key only by this code. */
const COMPOSING_KEY_CODE = 229;

/** Enter submits a text area's form and Shift+Enter breaks the line. An Enter that picks an IME's word does neither. */
export function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  const { key, shiftKey, isComposing, keyCode } = event.nativeEvent;
  if (key !== "Enter" || shiftKey || isComposing || keyCode === COMPOSING_KEY_CODE) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}
