import { useQuery } from "@tanstack/react-query";
import { Folder, Plus } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Button, ButtonLink } from "@/app/_ui/button";
import { Menu, MenuItem } from "@/app/_ui/menu";
import { queries } from "@/app/_ui/queries";

export function StartButtons({ orgId }: { orgId: string }): ReactNode {
  const { data } = useQuery(queries.projects(orgId));
  if (!data) return null;
  const projects = data.filter(({ demo }) => !demo);
  const newBrief = (
    <Button variant="primary" icon={Plus}>
      New brief
    </Button>
  );
  return (
    <>
      <ButtonLink href={`/orgs/${orgId}/new`} variant={projects.length > 0 ? "plain" : "primary"}>
        New project
      </ButtonLink>
      {projects.length > 0 && (
        <Menu trigger={newBrief} align="end">
          {projects.map(({ id, name }) => (
            <MenuItem key={id} asChild>
              <Link href={`/projects/${id}`}>
                <Folder size={14} />
                <span className="truncate">{name}</span>
              </Link>
            </MenuItem>
          ))}
        </Menu>
      )}
    </>
  );
}
