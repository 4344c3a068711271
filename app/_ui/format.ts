const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

const cents = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" });
const prices = new Intl.NumberFormat("en-US", {
  style: "currency",
  currency: "USD",
  maximumFractionDigits: 4,
  trailingZeroDisplay: "stripIfInteger",
});
const compact = new Intl.NumberFormat("en-US", { notation: "compact", maximumFractionDigits: 1 });

/** "$8.42". Something spent never reads as nothing. */
export function formatMoney(usd: number): string {
  return usd > 0 && usd < 0.005 ? "<$0.01" : cents.format(usd);
}

export function formatMoneyRange(low: number, high: number): string {
  const [from, to] = [formatMoney(low), formatMoney(high)];
  return from === to ? from : `${from} to ${to}`;
}

/** "~$8.42" for an estimate. "<$0.01" is vague enough as it is. */
export function formatSpend({ usd, estimated }: { usd: number; estimated?: boolean }): string {
  const money = formatMoney(usd);
  return estimated && !money.startsWith("<") ? `~${money}` : money;
}

/** A limit or a price, as someone would write it: "$25", "$0.075". */
export function formatPrice(usd: number): string {
  return prices.format(usd);
}

/** "950", "12.4K", "3M". */
export function formatTokens(tokens: number): string {
  return compact.format(tokens);
}

export function formatBytes(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 999_500 ? `${Math.round(bytes / 1000)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

const twoDigits = (value: number) => String(Math.floor(value)).padStart(2, "0");

/** How long something took: "41 ms", "1.9 s", "6m 12s", "1h 12m". */
export function formatDuration(ms: number): string {
  if (ms < SECOND) return `${Math.max(0, Math.floor(ms))} ms`;
  if (ms < 10 * SECOND) return `${Math.floor(ms / 100) / 10} s`;
  if (ms < MINUTE) return `${Math.floor(ms / SECOND)} s`;
  if (ms < HOUR) return `${Math.floor(ms / MINUTE)}m ${twoDigits((ms % MINUTE) / SECOND)}s`;
  return formatElapsed(ms);
}

/** How long something has gone on, more coarsely: "8s", "44m", "2h 05m", "3d". */
export function formatElapsed(ms: number): string {
  if (ms < MINUTE) return `${Math.max(0, Math.floor(ms / SECOND))}s`;
  if (ms < HOUR) return `${Math.floor(ms / MINUTE)}m`;
  if (ms < DAY) return `${Math.floor(ms / HOUR)}h ${twoDigits((ms % HOUR) / MINUTE)}m`;
  return `${Math.floor(ms / DAY)}d`;
}

/** "14:21", in the reader's time zone. */
export function formatTime(at: string): string {
  return new Date(at).toLocaleTimeString("en-GB", { hour: "2-digit", minute: "2-digit" });
}

/** "3 Mar 2026", in the reader's time zone. */
export function formatDate(at: string): string {
  return new Date(at).toLocaleDateString("en-GB", { day: "numeric", month: "short", year: "numeric" });
}

export function shortCommit(commit: string): string {
  return commit.slice(0, 7);
}

/** "1 task", "2 tasks". */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}
