// All output goes through here, so that no text from an agent, a teammate or a server can drive the terminal.
import { styleText } from "node:util";
import { printable, printableJson } from "./printable";

export type Style = "bold" | "dim" | "green" | "yellow" | "red" | "cyan";
export type Piece = string | { style: Style; text: string };
export type Line = Piece | Piece[];

export function paint(style: Style, text: string): Piece {
  return { style, text };
}

export function linesIn(text: string): string[] {
  return text.trimEnd().split(/\r\n?|\n/);
}

/** Text of several lines. None starts at the margin, where it could pass for a line of ours. */
export function indented(text: string, indent = "  "): string[] {
  return linesIn(text).map((line) => `${indent}${line}`.trimEnd());
}

export function isTerminal(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY && process.env.TERM !== "dumb";
}

export function render(lines: Line[], stream: NodeJS.WriteStream = process.stdout): string {
  const hasColours = isTerminal(stream) && !process.env.NO_COLOR;
  const show = (piece: Piece): string => {
    if (typeof piece === "string") return printable(piece);
    return hasColours
      ? styleText(piece.style, printable(piece.text), { validateStream: false })
      : printable(piece.text);
  };
  return lines.map((line) => [line].flat().map(show).join("")).join("\n");
}

export function print(...lines: Line[]): void {
  printLines(lines);
}

export function printLines(lines: Line[]): void {
  if (lines.length > 0) process.stdout.write(`${render(lines)}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${printableJson(value)}\n`);
}

/** The answer of a command that has one. */
export function printAnswer({ json }: { json?: boolean }, value: unknown, lines: Line[]): void {
  if (json) printJson(value);
  else printLines(lines);
}

/** For the person, and no part of the answer. */
export function tell(...lines: Line[]): void {
  process.stderr.write(`${render(lines, process.stderr)}\n`);
}

export function warn(text: string): void {
  tell([paint("yellow", "warning: "), text]);
}
