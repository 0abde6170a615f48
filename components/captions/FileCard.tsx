import type { CardProps } from "@/components/chat/card";
import { Stack } from "@/components/ui/Layout";
import { type Delivered, describeDelivered } from "@/lib/agent/tools/captions/deliver";
import styles from "./cards.module.css";

export function FileCard({ data }: CardProps<Delivered>) {
  return (
    <Stack>
      <p>{describeDelivered(data)}</p>
      <pre className={styles.excerpt}>{data.preview}</pre>
    </Stack>
  );
}
