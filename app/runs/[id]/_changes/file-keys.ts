import type { KeyboardEvent } from "react";

const sections = (): HTMLElement[] => [...document.querySelectorAll<HTMLElement>("[data-file]")];

export function showFile(path: string | undefined): void {
  const section = sections().find(({ dataset }) => dataset.file === path);
  section?.scrollIntoView({ block: "start" });
  section?.querySelector("button")?.focus({ preventScroll: true });
}

/** J and K move between files, S marks one as seen, and the arrows move between its lines. */
export function onFileKey(event: KeyboardEvent, toggleSeen: (path: string) => void): void {
  const { target, key, ctrlKey, metaKey, altKey } = event;
  if (!(target instanceof HTMLElement) || target.closest("form") || ctrlKey || metaKey || altKey) return;
  const section = target.closest<HTMLElement>("[data-file]");
  const path = section?.dataset.file;
  if (!section || path === undefined) return;

  if (key === "j" || key === "k") showFile(neighbour(sections(), section, key === "j")?.dataset.file);
  if (key === "s") {
    toggleSeen(path);
    showFile(path);
  }
  if ((key === "ArrowDown" || key === "ArrowUp") && target.matches("[data-line]")) {
    event.preventDefault();
    neighbour([...section.querySelectorAll<HTMLElement>("[data-line]")], target, key === "ArrowDown")?.focus();
  }
}

function neighbour(elements: HTMLElement[], of: HTMLElement, next: boolean): HTMLElement | undefined {
  return elements[elements.indexOf(of) + (next ? 1 : -1)];
}
