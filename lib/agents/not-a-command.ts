/** Claude Code and Gemini CLI take a prompt that starts with a slash for one of their own commands. */
export function notACommand(prompt: string): string {
  return /^\s*\//.test(prompt) ? `Message:\n${prompt}` : prompt;
}
