// Connects VS Code's commands and events to the language server.

import * as vscode from "vscode";

import { activeMapEditor, CursorReporter } from "./cursor";
import { type GameCommand, Server } from "./server";

let runningServer: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const server = new Server();
  const cursor = new CursorReporter(server);
  runningServer = server;

  const restart = async () => {
    await server.restart();
    cursor.update();
  };
  const runAtCursor = (command: GameCommand) => async () => {
    const editor = activeMapEditor();
    if (editor) {
      await server.runAtCursor(command, editor);
    }
  };
  const takeNewSettings = async (change: vscode.ConfigurationChangeEvent) => {
    if (change.affectsConfiguration("cub3d.followCursor")) {
      cursor.readSetting();
    }
    if (change.affectsConfiguration("cub3d.path") || change.affectsConfiguration("cub3d.strict")) {
      await restart();
    }
  };

  context.subscriptions.push(
    cursor,
    // The client registers the server's own commands, such as cub3d.play, so these need other names.
    vscode.commands.registerCommand("cub3d.playAtCursor", runAtCursor("cub3d.play")),
    vscode.commands.registerCommand("cub3d.lookAtCursor", runAtCursor("cub3d.look")),
    vscode.commands.registerCommand("cub3d.editAtCursor", runAtCursor("cub3d.edit")),
    vscode.commands.registerCommand("cub3d.toggleFollowing", cursor.toggleFollowing.bind(cursor)),
    vscode.commands.registerCommand("cub3d.restartServer", restart),
    vscode.window.onDidChangeTextEditorSelection(cursor.update.bind(cursor)),
    vscode.window.onDidChangeActiveTextEditor(cursor.update.bind(cursor)),
    vscode.workspace.onDidChangeConfiguration(takeNewSettings),
  );
  await restart();
}

export async function deactivate(): Promise<void> {
  await runningServer?.stop();
}
