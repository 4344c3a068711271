import clsx from "clsx";
import { LoaderCircle, type LucideIcon } from "lucide-react";
import Link from "next/link";
import type { ComponentProps, ReactNode } from "react";

const VARIANTS = {
  primary:
    "border-transparent bg-accent text-on-accent shadow-panel hover:bg-accent/90 disabled:bg-hover disabled:text-text-3",
  plain: "bg-surface text-text shadow-panel hover:bg-hover disabled:bg-surface disabled:text-text-3",
  quiet: "border-transparent text-text-2 hover:bg-hover hover:text-text disabled:bg-transparent disabled:text-text-3",
};

const SIZES = { normal: "h-8 px-3 text-body", small: "h-7 px-2.5 text-detail", icon: "size-7" };

interface Look {
  variant?: keyof typeof VARIANTS;
  /** `icon` is square, and needs an `aria-label`. */
  size?: keyof typeof SIZES;
  icon?: LucideIcon;
  className?: string;
}

function buttonClass({ variant = "plain", size = "normal", className }: Look): string {
  return clsx(
    "inline-flex shrink-0 items-center justify-center gap-1.5 rounded-control border font-medium whitespace-nowrap transition-colors",
    VARIANTS[variant],
    SIZES[size],
    className,
  );
}

/** While `busy` it ignores presses but is not disabled, which would drop the keyboard's focus. */
export function Button({
  variant,
  size,
  icon: Icon,
  className,
  busy = false,
  onClick,
  children,
  ...rest
}: Look & { busy?: boolean } & ComponentProps<"button">): ReactNode {
  return (
    <button
      type="button"
      aria-disabled={busy || undefined}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      className={buttonClass({ variant, size, className })}
      {...rest}
    >
      {busy ? <LoaderCircle size={14} className="motion-safe:animate-spin" /> : Icon && <Icon size={14} />}
      {children}
    </button>
  );
}

export function ButtonLink({
  variant,
  size,
  icon: Icon,
  className,
  children,
  ...rest
}: Look & ComponentProps<typeof Link>): ReactNode {
  return (
    <Link className={buttonClass({ variant, size, className })} {...rest}>
      {Icon && <Icon size={14} />}
      {children}
    </Link>
  );
}

/** A plain link, since Next would fetch a file ahead of the click. */
export function DownloadLink({
  icon: Icon,
  href,
  children,
  ...look
}: Look & { href: string; children: ReactNode }): ReactNode {
  return (
    <a download href={href} className={buttonClass(look)}>
      {Icon && <Icon size={14} />}
      {children}
    </a>
  );
}

/** A plain link too, for an address that leaves Proofline. */
export function NewTabLink({
  icon: Icon,
  href,
  children,
  ...look
}: Look & { href: string; children: ReactNode }): ReactNode {
  return (
    <a target="_blank" rel="noreferrer" href={href} className={buttonClass(look)}>
      {Icon && <Icon size={14} />}
      {children}
    </a>
  );
}
