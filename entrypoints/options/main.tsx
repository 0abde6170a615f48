import "@/components/ui/theme.css";
import { createRoot } from "react-dom/client";
import { SettingsPage } from "@/components/settings/SettingsPage";

createRoot(document.getElementById("root") as HTMLElement).render(<SettingsPage />);
