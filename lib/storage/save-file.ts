/** Saves to the user's downloads. A link needs no permission, unlike the downloads API. */
export function saveFile(contents: Blob, name: string): void {
  const href = URL.createObjectURL(contents);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
