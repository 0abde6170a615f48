import { Toast } from "@/components/shell/Toast";
import { SpeakersSection } from "@/components/speakers/SpeakersSection";
import { MeaningModelSection } from "@/components/transcript/MeaningModelSection";
import { LanguageModelSection } from "./LanguageModelSection";
import { ModelsSection } from "./ModelsSection";
import styles from "./SettingsPage.module.css";
import { StoredDataSection } from "./StoredDataSection";
import { TranscriptionSection } from "./TranscriptionSection";
import { TranscriptionServerSection } from "./TranscriptionServerSection";

export function SettingsPage() {
  return (
    <main className={styles.page}>
      <header className={styles.header}>
        <img src="/icon/128.png" alt="" width={40} height={40} />
        <div>
          <h1>Scribe settings</h1>
          <p>Nothing leaves this computer unless you set up a service below.</p>
        </div>
      </header>
      <TranscriptionSection />
      <ModelsSection />
      <SpeakersSection />
      <MeaningModelSection />
      <LanguageModelSection />
      <TranscriptionServerSection />
      <StoredDataSection />
      <Toast />
    </main>
  );
}
