import { useMutation } from "@tanstack/react-query";
import type { UseMutationResult } from "@tanstack/react-query";
import { toast } from "../ui/toasts.js";
import { refresh } from "./query-client.js";

/** Work behind a button that has no form to show its failure in. The page is read again afterwards. */
export function useAction<Input = void>(
  work: (input: Input) => Promise<unknown>,
): UseMutationResult<unknown, Error, Input> {
  return useMutation({ mutationFn: work, onError: ({ message }) => toast(message, "bad"), onSettled: refresh });
}
