import { createContext, type ReactNode, use } from "react";
import { createPortal } from "react-dom";

export const ToolsSlotContext = createContext<HTMLElement | null>(null);

/** Puts a tab's own controls at the right of the tab bar. */
export function TabTools({ children }: { children: ReactNode }): ReactNode {
  const slot = use(ToolsSlotContext);
  return slot && createPortal(children, slot);
}
