import { DEFAULT_NOTICE_PREFERENCES, type NoticePreferences, noticePreferencesSchema } from "@/lib/contracts/notices";

export function preferencesOf(choice: { preferences: unknown } | null): NoticePreferences {
  return noticePreferencesSchema.parse(choice?.preferences ?? DEFAULT_NOTICE_PREFERENCES);
}
