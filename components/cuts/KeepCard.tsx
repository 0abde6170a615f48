import { useState } from "react";
import type { CardProps } from "@/components/chat/card";
import { Field, Input } from "@/components/ui/Field";
import { type KeepReview, keepOnly, MAX_SCENE_NAME } from "@/lib/agent/tools/cuts/keep-only";
import { ReviewCard } from "./ReviewCard";

export function KeepCard({ data, proposal }: CardProps<KeepReview>) {
  const [name, setName] = useState(data.name);
  const named = { ...data, name };
  return (
    <ReviewCard
      data={named}
      proposal={proposal}
      tool={keepOnly}
      effect="keep"
      verb="Make a scene of"
      noun="passage"
      complete={name.trim() !== ""}
    >
      <Field label="Name of the new scene">
        <Input
          value={name}
          maxLength={MAX_SCENE_NAME}
          onChange={({ target }) => setName(target.value)}
          onBlur={() => proposal?.revise(named)}
        />
      </Field>
    </ReviewCard>
  );
}
