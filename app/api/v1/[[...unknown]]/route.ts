import { route } from "@/app/api/_http";
import { AppError } from "@/lib/contracts/errors";

const notFound = route(() => Promise.reject(new AppError("not_found", "The API has no such route.")));

export { notFound as DELETE, notFound as GET, notFound as PATCH, notFound as POST, notFound as PUT };
