import { z } from "zod";
import { NAME_HEADER } from "../../api/schemas/access.js";
import { readStored, store } from "../state/stored.js";

const credentialsSchema = z.object({ key: z.string().optional(), name: z.string().optional() });

export type Credentials = z.infer<typeof credentialsSchema>;

export function saveCredentials(credentials: Credentials | undefined, lasts?: "browser" | "tab"): void {
  store("credentials", credentials, lasts);
}

export function credentialHeaders(credentials = readStored("credentials", credentialsSchema)): Record<string, string> {
  if (credentials?.key) return { authorization: `Bearer ${credentials.key}` };
  return credentials?.name ? { [NAME_HEADER]: encodeURIComponent(credentials.name) } : {};
}
