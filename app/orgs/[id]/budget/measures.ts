import { formatMoney, formatPrice, formatTokens } from "@/app/_ui/format";

export const MEASURES = [
  { unit: "usd", label: "Spend", formatUsed: formatMoney, formatLimit: formatPrice },
  { unit: "tokens", label: "Tokens", formatUsed: formatTokens, formatLimit: formatTokens },
] as const;
