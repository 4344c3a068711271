import { expect, test, vi } from "vitest";
import { submitOnEnter } from "./submit-on-enter";

test.each([
  ["Enter submits", { key: "Enter" }, 1],
  ["Shift+Enter does not submit", { key: "Enter", shiftKey: true }, 0],
  ["Enter during a composition does not submit", { key: "Enter", isComposing: true }, 0],
  ["the Enter that ends a composition in Safari does not submit", { key: "Enter", keyCode: 229 }, 0],
])("%s", (_name, nativeEvent, times) => {
  const requestSubmit = vi.fn();
  submitOnEnter({ nativeEvent, preventDefault() {}, currentTarget: { form: { requestSubmit } } });

  expect(requestSubmit).toHaveBeenCalledTimes(times);
});
