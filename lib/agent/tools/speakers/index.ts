import type { Tool } from "@/lib/agent/tool";
import { cutSpeaker } from "./cut-speaker";
import { findSpeakers } from "./find-speakers";
import { setSpeaker } from "./set-speaker";

export const speakerTools: Tool[] = [findSpeakers, setSpeaker, cutSpeaker];
