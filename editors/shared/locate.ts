// Finds the language server. A desktop app started from the dock does not get the shell's PATH.

import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";

const PROGRAM = process.platform === "win32" ? "continuity-ls.exe" : "continuity-ls";
const USUAL_FOLDERS = [join(homedir(), ".local", "bin"), "/opt/homebrew/bin", "/usr/local/bin"];

/** The server's path. A relative one would lead into the open folder, which may be someone else's. */
export function locateServer(configured: string): string | undefined {
  const folders = [...(process.env.PATH ?? "").split(delimiter), ...USUAL_FOLDERS];
  const wanted = configured
    .trim()
    .replace(/^"(.*)"$/, "$1")
    .replace(/^~(?=[/\\])/, homedir());
  const candidates = wanted ? [wanted] : folders.map((folder) => join(folder, PROGRAM));
  return candidates.filter(isAbsolute).find(isProgram);
}

export function howToInstall(configured: string): string {
  return configured.trim()
    ? `There is no program at “${configured}”. Give the full path of continuity-ls in the settings, or clear it.`
    : "The continuity-ls program was not found. With Python 3.11 or later, run “pipx install .” in the " +
        "continuity-ls folder. If it is installed already, give its full path in the settings.";
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
