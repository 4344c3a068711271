import type { ReactNode } from "react";
import { Button } from "@/app/_ui/button";
import { type Fields, Form, type Submission } from "@/app/_ui/form";
import { InlineError } from "@/app/_ui/states";
import { Card } from "./page-parts";

interface SettingsFormProps {
  submission: Submission;
  /** Turns the form's fields into what the API takes. */
  read?: (fields: Fields) => unknown;
  submitLabel?: string;
  children: ReactNode;
}

/** Settings that are saved together. */
export function SettingsForm({
  submission,
  read = (fields) => fields,
  submitLabel = "Save",
  children,
}: SettingsFormProps): ReactNode {
  return (
    <Form onSubmit={(fields) => submission.submit(read(fields))}>
      <Card>
        <div className="space-y-6 p-4 sm:p-5">
          {children}
          <InlineError error={submission.error} />
        </div>
        <div className="bg-sunken flex justify-end border-t px-4 py-3 sm:px-5">
          <Button type="submit" variant="primary" busy={submission.busy}>
            {submitLabel}
          </Button>
        </div>
      </Card>
    </Form>
  );
}
