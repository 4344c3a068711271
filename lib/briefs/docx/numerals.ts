const ROMAN = { M: 1000, CM: 900, D: 500, CD: 400, C: 100, XC: 90, L: 50, XL: 40, X: 10, IX: 9, V: 5, IV: 4, I: 1 };
const CHINESE_DIGITS = ["", ..."一二三四五六七八九"];
const MOST_SPELLED = 3999;

function roman(number: number): string {
  const [letters, value] = Object.entries(ROMAN).find(([, worth]) => worth <= number) ?? [];
  return letters && value ? letters + roman(number - value) : "";
}

/** After Z, Word goes on with AA and BB. */
function letters(number: number): string {
  return String.fromCharCode(65 + ((number - 1) % 26)).repeat(Math.ceil(number / 26));
}

function chinese(number: number): string {
  if (number > 99) return String(number);
  const tens = Math.floor(number / 10);
  return `${tens > 1 ? CHINESE_DIGITS[tens] : ""}${tens > 0 ? "十" : ""}${CHINESE_DIGITS[number % 10]}`;
}

const FORMATS = new Map<string | undefined, (number: number) => string>([
  ["upperRoman", roman],
  ["lowerRoman", (number) => roman(number).toLowerCase()],
  ["upperLetter", letters],
  ["lowerLetter", (number) => letters(number).toLowerCase()],
  ["decimalZero", (number) => String(number).padStart(2, "0")],
  ["chineseCounting", chinese],
  ["chineseCountingThousand", chinese],
  ["japaneseCounting", chinese],
  ["none", () => ""],
]);

/** `number` in one of Word's formats. Any that is not known here is written in digits. */
export function numeral(number: number, format: string | undefined): string {
  const write = number >= 1 && number <= MOST_SPELLED ? FORMATS.get(format) : undefined;
  return write ? write(number) : String(number);
}
