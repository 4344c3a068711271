"use client";

import { DropdownMenu } from "radix-ui";
import type { ComponentProps, ReactNode } from "react";

export function Menu(props: { trigger: ReactNode; align?: "start" | "end"; children: ReactNode }): ReactNode {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{props.trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Content
        align={props.align ?? "start"}
        sideOffset={6}
        collisionPadding={12}
        className="rounded-card bg-surface shadow-panel z-30 max-h-(--radix-dropdown-menu-content-available-height) w-60 overflow-y-auto border p-1 outline-hidden"
      >
        {props.children}
      </DropdownMenu.Content>
    </DropdownMenu.Root>
  );
}

export function MenuItem(props: ComponentProps<typeof DropdownMenu.Item>): ReactNode {
  return (
    <DropdownMenu.Item
      className="rounded-control data-highlighted:bg-hover flex min-h-8 cursor-pointer items-center gap-2 px-2 -outline-offset-2"
      {...props}
    />
  );
}

export function MenuSeparator(): ReactNode {
  return <DropdownMenu.Separator className="bg-line -mx-1 my-1 h-px" />;
}
