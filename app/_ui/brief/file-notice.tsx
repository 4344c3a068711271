import { FileText, X } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../button";
import { Select } from "../field";
import { formatCharacters } from "./characters";
import type { Brief } from "./use-brief";
import { Warnings } from "./warnings";

const ENCODINGS = new Map([
  ["windows-1252", "Western European"],
  ["windows-1250", "Central European"],
  ["windows-1251", "Cyrillic"],
  ["windows-1253", "Greek"],
  ["windows-1254", "Turkish"],
  ["windows-1255", "Hebrew"],
  ["windows-1256", "Arabic"],
  ["macintosh", "Old Mac"],
  ["Shift_JIS", "Japanese"],
  ["GB18030", "Simplified Chinese"],
  ["Big5", "Traditional Chinese"],
  ["EUC-KR", "Korean"],
  ["UTF-8", "Unicode"],
  ["UTF-16LE", "Unicode"],
  ["UTF-16BE", "Unicode"],
]);

/** What became of the file that was last read. The box above it is the preview. */
export function FileNotice({ brief: { files, value } }: { brief: Brief }): ReactNode {
  if (!files.reading) return null;
  const { name, text, warnings, doubt, named } = files.reading;
  return (
    <div className="rounded-card mt-3 overflow-hidden border">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1 py-1.5 pr-1.5 pl-4">
        <FileText size={14} className="text-text-2" />
        <p className="min-w-0 flex-1 basis-48 wrap-anywhere">
          {named ? "Your brief names" : "Read"} <span className="font-medium">{name}</span>
          {named ? ". Check the box above, then start the run." : " into the box above."}{" "}
          <span className="text-detail text-text-3">{formatCharacters(text)}</span>
        </p>
        {doubt && value.text.includes(text) && (
          <Select
            label="Encoding"
            hideLabel
            value={doubt.encoding}
            onChange={({ target }) => files.readAs(target.value)}
          >
            {[...new Set([...ENCODINGS.keys(), doubt.encoding])].map((encoding) => (
              <option key={encoding} value={encoding}>
                {ENCODINGS.get(encoding) ?? "Other"} ({encoding})
              </option>
            ))}
          </Select>
        )}
        <Button variant="quiet" size="icon" icon={X} aria-label="Dismiss" onClick={() => files.show(null)} />
      </div>
      <Warnings warnings={warnings} />
    </div>
  );
}
