import { Command as Menu } from "cmdk";
import { Search } from "lucide-react";
import { Dialog } from "radix-ui";
import { type ReactNode, useState } from "react";
import { Kbd } from "../tag";
import { type Command, type CommandGroup, findCommands } from "./commands";
import { usePlaces } from "./use-places";

interface CommandListProps {
  orgId: string | undefined;
  ofPage: CommandGroup[];
  onChoose: (command: Command) => void;
}

export function CommandList({ orgId, ofPage, onChoose }: CommandListProps): ReactNode {
  const [search, setSearch] = useState("");
  const { groups, loading } = usePlaces(orgId);
  const found = findCommands([...ofPage, ...groups], search);
  // What is still loading may arrive above the selection, which then starts again at the top.
  const first = found[0]?.commands[0]?.id;
  const [selection, setSelection] = useState({ first, id: first });

  return (
    // Its own keys for moving include Ctrl-K, and its own search would find a few letters scattered in any long title.
    <Menu
      label="Search or run a command"
      loop
      vimBindings={false}
      shouldFilter={false}
      value={selection.first === first ? selection.id : first}
      onValueChange={(id) => setSelection({ first, id })}
    >
      <Dialog.Title className="sr-only">Commands</Dialog.Title>
      <div className="flex items-center gap-2.5 border-b px-4">
        <Search size={15} className="text-text-3" />
        <Menu.Input
          placeholder="Search or run a command"
          className="h-12 min-w-0 flex-1 outline-hidden"
          value={search}
          onValueChange={setSearch}
        />
        <Dialog.Close
          aria-label="Close"
          className="rounded-tag flex py-1"
          onKeyDown={(event) => event.stopPropagation()}
        >
          <Kbd>Esc</Kbd>
        </Dialog.Close>
      </div>
      <Menu.List label="Commands" className="max-h-[min(26rem,60dvh)] scroll-pt-9 scroll-pb-1.5 overflow-y-auto">
        {found.map(({ heading, commands }) => (
          <Menu.Group
            key={heading}
            heading={<span className="text-detail text-text-3 block px-2.5 pt-2 pb-1 font-medium">{heading}</span>}
            className="px-1.5 last:pb-1.5"
          >
            {commands.map((command) => (
              <Menu.Item
                key={command.id}
                value={command.id}
                className="rounded-control aria-selected:bg-hover flex h-9 cursor-pointer items-center gap-2.5 px-2.5"
                onSelect={() => onChoose(command)}
              >
                <command.icon size={15} className="text-text-3" />
                <span className="flex-1 truncate">{command.label}</span>
                {command.detail && <span className="text-detail text-text-2 max-w-2/5 truncate">{command.detail}</span>}
              </Menu.Item>
            ))}
          </Menu.Group>
        ))}
      </Menu.List>
      <p role="status" className="text-text-3 px-4 text-center not-empty:py-8">
        {found.length === 0 && (loading ? "Looking…" : "Nothing matches. Try a project, a run’s title or a page.")}
      </p>
    </Menu>
  );
}
