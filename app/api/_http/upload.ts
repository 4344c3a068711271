import { MAX_FILE_MEGABYTES, MEGABYTE } from "@/lib/contracts/briefs";
import { AppError } from "@/lib/contracts/errors";
import { checkFileSize, FILE_LIMIT } from "@/lib/core/briefs/limits";
import { readBody } from "./input";

/** For a form's boundaries and headers. */
const FORM_ALLOWANCE = 64 * 1024;
/** Parsing costs by the field, and a form of one file has few. */
const MAX_FIELDS = 20;

interface Upload {
  bytes: Buffer;
  filename?: string;
}

function hasManyFields(body: Buffer): boolean {
  return body.toString("latin1").split(/\r\ncontent-disposition:/i, MAX_FIELDS + 2).length > MAX_FIELDS + 1;
}

async function fileOfForm(body: Buffer<ArrayBuffer>, contentType: string): Promise<Upload> {
  if (hasManyFields(body)) throw new AppError("invalid", `The form may have at most ${MAX_FIELDS} fields.`);
  const form = await new Response(body, { headers: { "content-type": contentType } }).formData().catch(() => {
    throw new AppError("invalid", "The form is damaged or was cut short.");
  });
  const [file, ...others] = [...form.values()].filter((value) => typeof value !== "string");
  if (!file || others.length > 0) throw new AppError("invalid", "The form must hold exactly one file.");
  return { bytes: Buffer.from(await file.arrayBuffer()), filename: file.name };
}

/** A brief's file, sent as the body itself or in a form. */
export async function readUpload(request: Request): Promise<Upload> {
  const contentType = request.headers.get("content-type") ?? "";
  const isForm = /^multipart\/form-data/i.test(contentType);
  const bytes = MAX_FILE_MEGABYTES * MEGABYTE + (isForm ? FORM_ALLOWANCE : 0);
  const body = await readBody(request, { bytes, refusal: FILE_LIMIT });
  const upload = isForm ? await fileOfForm(body, contentType) : { bytes: body };
  checkFileSize(upload.bytes.length);
  return upload;
}
