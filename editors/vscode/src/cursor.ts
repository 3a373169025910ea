// Tells the game where the cursor is, and keeps the status bar's switch for following it.

import * as vscode from "vscode";

import { LANGUAGE, type Server } from "./server";

export class CursorReporter implements vscode.Disposable {
  private readonly followSwitch = vscode.window.createStatusBarItem("follow", vscode.StatusBarAlignment.Right);
  private isFollowing = false;

  constructor(private readonly server: Server) {
    this.followSwitch.name = "cub3d: Follow the Cursor";
    this.followSwitch.tooltip = "Whether the game's camera goes with the cursor";
    this.followSwitch.command = "cub3d.toggleFollowing";
    this.readSetting();
  }

  readSetting(): void {
    this.isFollowing = vscode.workspace.getConfiguration("cub3d").get<boolean>("followCursor", false);
    this.update();
  }

  toggleFollowing(): void {
    this.isFollowing = !this.isFollowing;
    this.update();
  }

  update(): void {
    const editor = activeMapEditor();
    if (!editor) {
      this.followSwitch.hide();
      return;
    }
    this.followSwitch.text = this.isFollowing ? "$(eye) Follow: on" : "$(eye-closed) Follow: off";
    this.followSwitch.show();
    // A server that has just ended misses nothing that matters.
    this.server.reportCursor(editor, { follow: this.isFollowing }).catch(() => undefined);
  }

  dispose(): void {
    this.followSwitch.dispose();
  }
}

export function activeMapEditor(): vscode.TextEditor | undefined {
  const editor = vscode.window.activeTextEditor;
  return editor?.document.languageId === LANGUAGE ? editor : undefined;
}
