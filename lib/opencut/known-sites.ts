/** Where the extension works without asking. A pattern without a port matches every port. */
export const KNOWN_SITES = ["https://opencut.app/*", "https://www.opencut.app/*", "*://localhost/*", "*://127.0.0.1/*"];

/** Whether an address has the path of OpenCut's editor or project list. Only a hint: the page's insides decide. */
export const hasEditorPath = (url: string): boolean => /\/(editor|projects)(\/|$)/.test(new URL(url).pathname);
