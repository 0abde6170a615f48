import { Download, Trash2, Upload } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { Button, IconButton } from "@/components/ui/Button";
import { Hint, Row } from "@/components/ui/Layout";
import { Menu, MenuItem } from "@/components/ui/Menu";
import { Notice } from "@/components/ui/Notice";
import { count, formatBytes } from "@/lib/results/wording";
import { exportData } from "@/lib/storage/backup";
import { changes } from "@/lib/storage/changes";
import { importData, type Tally } from "@/lib/storage/import";
import { saveFile } from "@/lib/storage/save-file";
import {
  deleteAllProjectData,
  deleteProjectData,
  deleteTranscript,
  listStoredProjects,
  type StoredProject,
} from "@/lib/storage/stored-data";
import { formatClock } from "@/lib/transcript/clock";
import { Section } from "./Section";
import styles from "./StoredDataSection.module.css";
import { type Outcome, useAttempt } from "./use-attempt";

type Attempt = ReturnType<typeof useAttempt>["attempt"];

const deleted = (what: string): Outcome => ({ tone: "success", text: `Deleted ${what}.` });

async function save(project?: StoredProject): Promise<Outcome> {
  const file = await exportData(project);
  const name = `Scribe ${project?.name ?? "data"} ${new Date().toISOString().slice(0, 10)}.json`;
  saveFile(file, name);
  return { tone: "success", text: `Saved “${name}” (${formatBytes(file.size)}) to your downloads.` };
}

function listed({ transcripts, translations, corrections, choices, messages }: Partial<Tally>): string {
  const parts = [
    transcripts && count(transcripts, "transcript"),
    translations && count(translations, "translation"),
    corrections && count(corrections, "correction"),
    choices && count(choices, "name or role", "names and roles"),
    messages && count(messages, "chat message"),
  ];
  return new Intl.ListFormat("en").format(parts.filter((part) => typeof part === "string"));
}

async function load(file: File): Promise<Outcome> {
  const summary = await importData(file);
  const [added, kept] = [listed(summary.added), listed(summary.kept)];
  const sentences = [
    added ? `Imported ${added}.` : "The file holds nothing new.",
    kept && `Where it differs from what you have, yours stays in use: ${kept}.`,
  ];
  return { tone: "success", text: sentences.filter(Boolean).join(" ") };
}

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function StoredDataSection() {
  const [projects, setProjects] = useState<StoredProject[] | Error>();
  const { attempt, status } = useAttempt("Working on the stored data");
  const picker = useRef<HTMLInputElement>(null);

  useEffect(() => {
    const controller = new AbortController();
    const refresh = () => listStoredProjects().then(setProjects, setProjects);
    changes.listen(({ type }) => type !== "settings" && refresh(), controller.signal);
    void refresh();
    return () => controller.abort();
  }, []);

  const listed = Array.isArray(projects) ? projects : [];
  return (
    <Section
      title="Stored data"
      description="Transcripts, corrections and chats are kept in this browser, by project. An export holds them all, and no settings or keys."
    >
      {projects instanceof Error && <Notice tone="error">{projects.message}</Notice>}
      {projects === listed && listed.length === 0 && <Hint>Nothing is stored yet.</Hint>}
      {listed.length > 0 && (
        <ul className={styles.projects}>
          {listed.map((project) => (
            <ProjectRow key={`${project.origin} ${project.projectId}`} project={project} attempt={attempt} />
          ))}
        </ul>
      )}
      <Row wrap>
        <Button icon={Download} disabled={listed.length === 0} onClick={() => attempt(() => save())}>
          Export all
        </Button>
        <Button icon={Upload} onClick={() => picker.current?.click()}>
          Import
        </Button>
        <Menu
          trigger={
            <Button variant="danger" icon={Trash2} disabled={listed.length === 0}>
              Delete all
            </Button>
          }
        >
          <MenuItem onSelect={() => attempt(() => deleteAllProjectData().then(() => deleted("all project data")))}>
            Delete every transcript, correction and chat for good
          </MenuItem>
        </Menu>
      </Row>
      {status}
      <input
        ref={picker}
        type="file"
        hidden
        accept=".json,application/json"
        onChange={({ target }) => {
          const file = target.files?.[0];
          if (file) void attempt(() => load(file));
          target.value = "";
        }}
      />
    </Section>
  );
}

function ProjectRow({ project, attempt }: { project: StoredProject; attempt: Attempt }) {
  const { origin, projectId, name = `Project ${projectId.slice(0, 8)}`, assets, chatMessages, otherRecords } = project;
  const contents = [
    project.usedAt !== undefined && `Used ${DATE.format(project.usedAt)}`,
    URL.parse(origin)?.host ?? origin,
    count(chatMessages, "chat message"),
    otherRecords > 0 && "corrections and choices",
  ];
  return (
    <li aria-label={name}>
      <Row>
        <div className={styles.name}>
          <b>{name}</b>
          <Hint>{contents.filter(Boolean).join(" · ")}</Hint>
        </div>
        <IconButton icon={Download} label={`Export ${name}`} onClick={() => attempt(() => save(project))} />
        <Menu trigger={<IconButton variant="danger" icon={Trash2} label={`Delete the data of ${name}`} />}>
          <MenuItem
            onSelect={() => attempt(() => deleteProjectData(project).then(() => deleted(`the data of ${name}`)))}
          >
            Delete its transcripts, corrections and chat for good
          </MenuItem>
        </Menu>
      </Row>
      {assets.map((asset) => {
        const what = `the transcript of ${asset.name}`;
        return (
          <Row key={asset.source.assetId} className={styles.asset}>
            <span className={styles.name}>{asset.name}</span>
            <Hint>
              {[
                formatClock(asset.duration),
                asset.model,
                asset.model && !asset.complete && "in part",
                asset.translated && "translation",
              ]
                .filter(Boolean)
                .join(" · ")}
            </Hint>
            <Menu trigger={<IconButton icon={Trash2} label={`Delete ${what}`} />}>
              <MenuItem onSelect={() => attempt(() => deleteTranscript(asset.source).then(() => deleted(what)))}>
                Delete this transcript, also from the chat, and keep my corrections
              </MenuItem>
            </Menu>
          </Row>
        );
      })}
    </li>
  );
}
