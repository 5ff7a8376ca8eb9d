import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useMe } from "../shell/me.js";
import { Button } from "../ui/button.js";
import { Form } from "../ui/form.js";
import { ErrorNotice } from "../ui/states.js";
import { uploadProblem } from "../ui/uploads.js";
import type { Uploads } from "../ui/uploads.js";

interface JobFormProps {
  buttonText: string;
  /** The button is off while these are more than the server takes. */
  uploads: Uploads;
  start: () => Promise<void>;
  children: ReactNode;
}

/** A page that starts a job, and says why if it cannot. */
export function JobForm({ buttonText, uploads, start, children }: JobFormProps): ReactNode {
  const submit = useMutation({ mutationFn: start });
  const isTooMuch = uploadProblem(uploads, useMe().limits) !== undefined;
  return (
    <Form className="page narrow stack loose" onSubmit={() => submit.mutate()}>
      {children}
      <ErrorNotice error={submit.error} />
      <div>
        <Button type="submit" look="primary" busy={submit.isPending} disabled={isTooMuch}>
          {buttonText}
        </Button>
      </div>
    </Form>
  );
}
