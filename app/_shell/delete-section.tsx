import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { Button } from "@/app/_ui/button";
import { Dialog, DialogActions } from "@/app/_ui/dialog";
import { Field } from "@/app/_ui/field";
import { Form } from "@/app/_ui/form";
import { InlineError } from "@/app/_ui/states";
import { Section } from "./page-parts";

interface DeleteSectionProps {
  what: "project" | "organisation";
  name: string;
  /** What is lost, as a sentence. */
  description: string;
  onDelete: (typedName: string) => Promise<unknown>;
}

export function DeleteSection({ what, name, description, onDelete }: DeleteSectionProps): ReactNode {
  const [typed, setTyped] = useState("");
  const router = useRouter();
  const client = useQueryClient();
  const deletion = useMutation({
    mutationFn: onDelete,
    onSuccess() {
      toast.success(`${name} is deleted.`);
      router.replace("/");
      // The next page must read afresh. This one must not, since what it shows is gone.
      client.removeQueries({ type: "inactive" });
      void client.invalidateQueries({ refetchType: "none" });
    },
  });

  return (
    <Section title={`Delete this ${what}`} description={description}>
      <Dialog
        trigger={<Button icon={Trash2}>Delete {what}</Button>}
        title={`Delete ${name}?`}
        description={`${description} This cannot be undone.`}
        onOpenChange={() => setTyped("")}
      >
        <Form onSubmit={() => deletion.mutate(typed)}>
          <Field
            label={`Type the ${what}’s name to confirm`}
            autoComplete="off"
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
          />
          <InlineError error={deletion.error} className="mt-3" />
          <DialogActions>
            <Button
              type="submit"
              variant="primary"
              disabled={typed.trim() !== name}
              busy={deletion.isPending || deletion.isSuccess}
            >
              Delete for good
            </Button>
          </DialogActions>
        </Form>
      </Dialog>
    </Section>
  );
}
