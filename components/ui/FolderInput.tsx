import type { Ref } from "react";

/** Invisible: clicking it through `ref` opens the browser's folder picker. */
export function FolderInput({ ref, onChoose }: { ref: Ref<HTMLInputElement>; onChoose(files: File[]): void }) {
  return (
    <input
      ref={ref}
      type="file"
      hidden
      {...{ webkitdirectory: "" }}
      onChange={({ target }) => {
        if (target.files?.length) onChoose([...target.files]);
        target.value = "";
      }}
    />
  );
}
