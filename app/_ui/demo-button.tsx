import { useMutation } from "@tanstack/react-query";
import { Play } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useTransition } from "react";
import { toast } from "sonner";
import { api, errorMessage } from "./api";
import { Button } from "./button";

export function DemoButton({ orgId, className }: { orgId: string; className?: string }): ReactNode {
  const router = useRouter();
  const [leaving, leave] = useTransition();
  const { mutate, isPending } = useMutation({
    mutationFn: () => api.startDemo(orgId),
    onSuccess: (run) => leave(() => router.push(`/runs/${run.id}`)),
    onError: (error) => toast.error(errorMessage(error)),
  });
  return (
    <Button icon={Play} busy={isPending || leaving} onClick={() => mutate()} className={className}>
      Watch the demo
    </Button>
  );
}
