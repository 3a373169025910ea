// A real VS Code (code-server, seen through Chromium) and an X display for the game, all in a temporary folder.

import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

/** This only ends a test that has failed. */
export const PATIENCE_MS = 120_000;

const CUB3D = resolve(process.env.CUB3D ?? "../../target/debug/cub3d");
const CODE_SERVER = process.env.CODE_SERVER ?? "code-server";

const QUIET_SETTINGS = {
  "chat.disableAIFeatures": true,
  "extensions.autoCheckUpdates": false,
  "files.autoSave": "off",
  "git.enabled": false,
  "security.workspace.trust.enabled": false,
  "telemetry.telemetryLevel": "off",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

/** Waits until `read` gives what is expected. */
export async function eventually(read, expected) {
  const deadline = Date.now() + PATIENCE_MS;
  for (let actual = await read(); actual !== expected; actual = await read()) {
    if (Date.now() > deadline) {
      throw new Error(`${read} is still ${actual}, and not ${expected}`);
    }
    await sleep(50);
  }
}

export class Desk {
  folder = mkdtempSync(join(tmpdir(), "cub3d-"));
  processes = [];
  // VS Code and the game see nothing of the user's own, and find no cub3d but the one in the settings.
  environment = { PATH: "/usr/bin:/bin", HOME: this.folder, XDG_RUNTIME_DIR: this.folder, EXTENSIONS_GALLERY: "{}" };

  write(name, text) {
    mkdirSync(dirname(join(this.folder, name)), { recursive: true });
    writeFileSync(join(this.folder, name), text);
  }

  read(name) {
    return readFileSync(join(this.folder, name), "utf8");
  }

  /** Gives the first group of the first match in what the program prints. */
  async start(program, args, readyPattern) {
    const child = spawn(program, args, { env: this.environment, stdio: ["ignore", "pipe", "ignore"], detached: true });
    await once(child, "spawn");
    this.processes.push(child);
    let output = "";
    child.stdout.on("data", (bytes) => (output += bytes));
    await eventually(() => readyPattern.test(output) || child.exitCode !== null, true);
    if (child.exitCode !== null) {
      throw new Error(`${program} has ended: ${output}`);
    }
    return readyPattern.exec(output)[1];
  }

  async startDisplay() {
    const args = ["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "800x600x24", "-fbdir", this.folder];
    this.environment.DISPLAY = `:${await this.start("Xvfb", args, /(\d+)\n/)}`;
  }

  /** Opens a file of the folder `project`, with the extension installed from its package. */
  async startVsCode(fileName) {
    this.write("data/User/settings.json", JSON.stringify(QUIET_SETTINGS));
    this.write("data/Machine/settings.json", "{}");
    this.environment.PASSWORD = randomUUID();
    this.environment.PATH = `${dirname(locate(CODE_SERVER))}:${this.environment.PATH}`;
    // VS Code takes its PATH from a login shell.
    this.write(".profile", 'export PATH="$PATH:.:$HOME/bin"\n');
    const folders = ["--user-data-dir", join(this.folder, "data"), "--extensions-dir", join(this.folder, "extensions")];
    execFileSync(CODE_SERVER, [...folders, "--install-extension", resolve("cub3d.vsix")], { env: this.environment });
    const quiet = ["--disable-telemetry", "--disable-update-check", "--disable-workspace-trust", "--disable-proxy"];
    const args = [...folders, ...quiet, "--bind-addr", "127.0.0.1:0"];
    const address = await this.start(CODE_SERVER, args, /listening on (http:\/\/127\.0\.0\.1:\d+)\//);

    this.browser = await chromium.launch({
      executablePath: locate("chromium"),
      args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
      timeout: PATIENCE_MS,
    });
    this.page = await this.browser.newPage({ viewport: { width: 1100, height: 700 }, locale: "en-US" });
    this.page.setDefaultTimeout(PATIENCE_MS);
    const login = { form: { password: this.environment.PASSWORD }, maxRedirects: 0 };
    await this.page.request.post(`${address}/login`, login);
    const project = join(this.folder, "project");
    const payload = JSON.stringify([["openFile", `vscode-remote://${new URL(address).host}${project}/${fileName}`]]);
    await this.page.goto(`${address}/?${new URLSearchParams({ folder: project, payload })}`);
  }

  /** The setting is one for the machine, which in a remote VS Code is the server's. */
  setPathOfTheProgram() {
    this.write("data/Machine/settings.json", JSON.stringify({ "cub3d.path": CUB3D }));
  }

  /** The PATH has the program, but the working directory comes before it. */
  putTheProgramOnThePath() {
    mkdirSync(join(this.folder, "bin"));
    symlinkSync(CUB3D, join(this.folder, "bin/cub3d"));
  }

  /** The colour as 0xRRGGBB. Xvfb keeps its screen in an XWD file: a header, a table of colours, and the pixels. */
  pixel(x, y) {
    const screen = readFileSync(join(this.folder, "Xvfb_screen0"));
    const pixelsStart = screen.readUInt32BE(0) + 12 * screen.readUInt32BE(76);
    return screen.readUInt32LE(pixelsStart + y * screen.readUInt32BE(48) + x * 4) & 0xffffff;
  }

  pressInTheGame(key) {
    execFileSync("xdotool", ["key", key], { env: this.environment });
  }

  countGames() {
    return readdirSync(join(this.folder, "cub3d-link")).filter((name) => name.endsWith(".game")).length;
  }

  async close() {
    await this.browser?.close();
    for (const child of this.processes.reverse().filter((child) => child.exitCode === null)) {
      const ended = once(child, "exit");
      // Each leads a process group. That of code-server also has the language server and the game.
      process.kill(-child.pid, child.spawnfile === "Xvfb" ? "SIGTERM" : "SIGKILL");
      await ended;
    }
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 10 });
  }
}

function locate(program) {
  return execFileSync("sh", ["-c", 'command -v "$0"', program], { encoding: "utf8" }).trim();
}
