import "@/components/ui/theme.css";
import { createRoot } from "react-dom/client";
import { Panel } from "@/components/shell/Panel";
import { followProject } from "@/lib/stores/follow-project";

followProject(new AbortController().signal);
createRoot(document.getElementById("root") as HTMLElement).render(<Panel />);
