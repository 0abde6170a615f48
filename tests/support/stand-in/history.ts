import { type Command, listTracks, mapTracks, type Tracks } from "@/lib/opencut/page/core";

interface Timeline {
  read(): Tracks | undefined;
  write(tracks: Tracks): void;
}

/** Pulls later clips left by whatever a clip lost, whether or not the command has closed that gap already. */
function ripple(before: Tracks, after: Tracks): Tracks {
  return mapTracks(after, (track) => {
    const old = listTracks(before).find(({ id }) => id === track.id)?.elements ?? [];
    const losses = old.map(({ id, startTime, duration }) => {
      const kept = track.elements.find((element) => element.id === id)?.duration ?? 0;
      return { from: startTime + kept, lost: Math.max(0, duration - kept) };
    });
    const elements = track.elements.map((element) => {
      const shift = losses.reduce((sum, { from, lost }) => sum + (from < element.startTime ? lost : 0), 0);
      return { ...element, startTime: Math.max(0, element.startTime - shift) };
    });
    return { ...track, elements };
  });
}

/** Like OpenCut's: one history for every scene and project, with ripple after each `execute` and `redo`. */
export function createHistory(timeline: Timeline) {
  const done: { command: Command }[] = [];
  const undone: Command[] = [];
  const reactors: (() => void)[] = [];

  function run(command: Command, step: "execute" | "redo"): void {
    const before = history.isRippleEnabled ? timeline.read() : undefined;
    command[step]();
    const after = timeline.read();
    if (history.isRippleEnabled && before && after) timeline.write(ripple(before, after));
    for (const reactor of reactors) reactor();
    done.push({ command });
  }

  const history = {
    isRippleEnabled: false,
    history: done,
    registerReactor: (reactor: () => void) => void reactors.push(reactor),
    execute({ command }: { command: Command }) {
      run(command, "execute");
      undone.length = 0;
    },
    undo() {
      const command = done.pop()?.command;
      command?.undo();
      if (command) undone.push(command);
    },
    redo() {
      const command = undone.pop();
      if (command) run(command, "redo");
    },
  };

  history.registerReactor(() => {
    const tracks = timeline.read();
    const overlay = tracks?.overlay.filter((track) => track.elements.length > 0) ?? [];
    const audio = tracks?.audio.filter((track) => track.elements.length > 0) ?? [];
    if (tracks && overlay.length + audio.length + 1 < listTracks(tracks).length)
      timeline.write({ ...tracks, overlay, audio });
  });
  return history;
}
