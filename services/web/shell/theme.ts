import { useLayoutEffect } from "react";
import { z } from "zod";
import { store, useStored } from "../state/stored.js";

const themeSchema = z.enum(["system", "light", "dark"]);

type Theme = z.infer<typeof themeSchema>;

export function useTheme(): [Theme, (theme: Theme) => void] {
  const theme = useStored("theme", themeSchema) ?? "system";
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  return [theme, (next) => store("theme", next)];
}
