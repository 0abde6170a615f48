import { Film, Image, Music } from "lucide-react";
import { Hint, Row } from "@/components/ui/Layout";
import { Notice } from "@/components/ui/Notice";
import type { ProjectContext } from "@/lib/opencut/editor";
import { count } from "@/lib/results/wording";
import { formatClock } from "@/lib/transcript/clock";
import type { CardProps } from "./card";

const ICONS = { video: Film, audio: Music, image: Image };

export function ProjectCard({ data: { projectName, assets, writable } }: CardProps<ProjectContext>) {
  return (
    <>
      <p>
        <b dir="auto">{projectName}</b> has {count(assets.length, "asset")}.
      </p>
      {assets.map(({ id, name, type, duration }) => {
        const Icon = ICONS[type];
        return (
          <Row key={id}>
            <Icon role="img" aria-label={type} />
            <span dir="auto" style={{ overflowWrap: "anywhere" }}>
              {name}
            </span>
            {type !== "image" && duration !== undefined && <Hint>{formatClock(duration)}</Hint>}
          </Row>
        );
      })}
      {!writable && <Notice tone="warning">Scribe can read this version of OpenCut, but does not change it.</Notice>}
    </>
  );
}
