import { useEffect, useState } from "react";
import type { SettingsGroup } from "@/lib/storage/settings";

/** Undefined until they are read. */
export function useSettings<Values>(group: SettingsGroup<Values>): Values | undefined {
  const [values, setValues] = useState<Values>();
  useEffect(() => {
    const controller = new AbortController();
    group.subscribe(setValues, controller.signal);
    return () => controller.abort();
  }, [group]);
  return values;
}
