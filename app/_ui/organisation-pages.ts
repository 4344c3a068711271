import {
  Bell,
  Gauge,
  KeyRound,
  Lightbulb,
  type LucideIcon,
  ScrollText,
  Settings,
  Users,
  Wallet,
  Webhook,
} from "lucide-react";
import type { MemberRole } from "@/lib/contracts/words";
import { can, type Permission } from "@/lib/core/permissions";

export interface Page {
  /** Below its owner's address. */
  path: string;
  label: string;
  icon: LucideIcon;
  needs?: Permission;
}

export const ORGANISATION_PAGES: Page[] = [
  { path: "members", label: "Members", icon: Users },
  { path: "providers", label: "Providers and models", icon: KeyRound },
  { path: "budget", label: "Budget and usage", icon: Wallet },
  { path: "limits", label: "Limits", icon: Gauge },
  { path: "learnings", label: "Learnings", icon: Lightbulb },
  { path: "notices", label: "Notices", icon: Bell },
  { path: "webhooks", label: "Webhooks", icon: Webhook, needs: "webhook.read" },
  { path: "audit", label: "Audit log", icon: ScrollText, needs: "audit.read" },
  { path: "settings", label: "Settings", icon: Settings, needs: "organisation.change" },
];

export function pagesFor(role: MemberRole | undefined, pages: Page[]): Page[] {
  return pages.filter(({ needs }) => !needs || (role && can(role, needs)));
}
