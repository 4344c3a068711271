/** The month in UTC that lies `offset` months from a moment, as "2026-03". */
export function monthAt(moment: Date, offset: number): string {
  return new Date(Date.UTC(moment.getUTCFullYear(), moment.getUTCMonth() + offset)).toISOString().slice(0, 7);
}

/** Each as "2026-03-31". */
export function daysOf(month: string): string[] {
  const count = new Date(Date.parse(monthAt(new Date(month), 1)) - 1).getUTCDate();
  return Array.from({ length: count }, (_, index) => `${month}-${String(index + 1).padStart(2, "0")}`);
}

/** "March 2026". */
export function monthInWords(month: string): string {
  return new Date(month).toLocaleDateString("en-GB", { month: "long", year: "numeric", timeZone: "UTC" });
}

/** "31 Mar". */
export function dayInWords(day: string): string {
  return new Date(day).toLocaleDateString("en-GB", { day: "numeric", month: "short", timeZone: "UTC" });
}
