import type { LucideIcon } from "lucide-react";

/** Asked before something that cannot be undone. */
export interface Question {
  title: string;
  description: string;
  action: string;
  dismiss: string;
}

export interface Command {
  /** Unique among all commands. Two runs may have one title. */
  id: string;
  label: string;
  /** Shown beside the label, and searched with it. */
  detail?: string;
  icon: LucideIcon;
  /** Left out until something is typed. */
  onlyIfSought?: boolean;
  question?: Question;
  run: () => void;
}

export interface CommandGroup {
  heading: string;
  commands: Command[];
}

const MOST_IN_A_GROUP = 20;

/** The commands that hold every word of `search`, in any case and order. Within a group, a label's start comes first. */
export function findCommands(groups: CommandGroup[], search: string): CommandGroup[] {
  const sought = search.trim().toLowerCase();
  const words = sought.split(/\s+/);
  const leads = ({ label }: Command) => Number(label.toLowerCase().startsWith(sought));

  function matches({ label, detail = "", onlyIfSought }: Command, heading: string): boolean {
    const text = `${label} ${detail} ${heading}`.toLowerCase();
    return sought ? words.every((word) => text.includes(word)) : !onlyIfSought;
  }

  return groups
    .map(({ heading, commands }) => ({
      heading,
      commands: commands
        .filter((command) => matches(command, heading))
        .sort((one, other) => leads(other) - leads(one))
        .slice(0, MOST_IN_A_GROUP),
    }))
    .filter(({ commands }) => commands.length > 0);
}
