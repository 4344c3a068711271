import { READER_BUNDLE, READER_SOURCE } from "@/lib/briefs/reader-bundle";
import { bundle } from "@/scripts/support/bundle.js";

/** Routes read briefs in a process of their own, which starts from a bundle. */
export default function buildBriefReader() {
  return bundle(READER_SOURCE, READER_BUNDLE);
}
