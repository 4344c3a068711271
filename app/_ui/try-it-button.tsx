import { useMutation, useQuery } from "@tanstack/react-query";
import { AppWindow } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ComponentProps, ReactNode } from "react";
import { toast } from "sonner";
import { shortCommit } from "@/lib/core/text";
import { api, errorMessage } from "./api";
import { Button } from "./button";
import { useCan } from "./use-can";

interface TryItProps extends ComponentProps<typeof Button> {
  orgId: string;
  projectId: string;
  commit: string;
}

/** Shows nothing unless the commit holds a web app. */
export function TryItButton({ orgId, projectId, commit, children = "Try it", ...button }: TryItProps): ReactNode {
  const router = useRouter();
  const { data } = useQuery({
    queryKey: ["previewable", projectId, commit],
    queryFn: () => api.getPreviewable(projectId, commit),
    staleTime: 60_000,
    enabled: useCan(orgId, "preview.control"),
  });
  const start = useMutation({
    mutationFn: () => api.startPreview(projectId, commit),
    onSuccess: ({ id }) => router.push(`/previews/${id}`),
    onError: (error) => toast.error(errorMessage(error)),
  });
  if (!data?.command) return null;
  return (
    <Button
      icon={AppWindow}
      title={`Start the app at ${shortCommit(commit)}`}
      busy={start.isPending}
      onClick={() => start.mutate()}
      {...button}
    >
      {children}
    </Button>
  );
}
