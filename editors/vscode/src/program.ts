// Finds the cub3d program, and says what to do if there is none.

import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";

const ANSWER_TIMEOUT_MS = 20_000;

/** Gives an absolute path. The server starts in the workspace, where any other path could name a file of the project. */
export async function findProgram(): Promise<string | undefined> {
  const configuredPath = vscode.workspace.getConfiguration("cub3d").get("path", "").trim();
  // VS Code, started from the desktop, often lacks the PATH that rustup sets for shells.
  const candidates = configuredPath
    ? absolutePathsFor(configuredPath.replace(/^~(?=[/\\])/, homedir))
    : [...absolutePathsFor("cub3d"), join(homedir(), ".cargo", "bin", "cub3d")];
  for (const candidate of candidates) {
    if (await isOurProgram(candidate)) {
      return candidate;
    }
  }
  void explainMissingProgram(configuredPath);
  return undefined;
}

/** A bare name is looked for in the folders of the PATH, except relative ones such as ".". */
function absolutePathsFor(program: string): string[] {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const paths = /[/\\]/.test(program) ? [program] : folders.map((folder) => join(folder, program));
  return paths.filter((path) => isAbsolute(path));
}

/** A student's own engine may well have the same name. */
async function isOurProgram(path: string): Promise<boolean> {
  try {
    const { stdout } = await promisify(execFile)(path, ["--version"], { timeout: ANSWER_TIMEOUT_MS });
    return /^cub3d \d/.test(stdout);
  } catch {
    return false;
  }
}

async function explainMissingProgram(configuredPath: string): Promise<void> {
  const cause = configuredPath
    ? "The cub3d program is not found at the path in the setting cub3d.path, which must be absolute."
    : "The cub3d program is not found on the PATH or in ~/.cargo/bin.";
  const advice = 'Install it with "cargo install --locked --path ." in its folder, or set its path.';
  const choice = await vscode.window.showErrorMessage(`${cause} ${advice}`, "Set the Path", "Try Again");
  if (choice === "Set the Path") {
    await vscode.commands.executeCommand("workbench.action.openSettings", "cub3d.path");
  } else if (choice === "Try Again") {
    await vscode.commands.executeCommand("cub3d.restartServer");
  }
}
