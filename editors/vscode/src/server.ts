// Runs `cub3d lsp`, and speaks the two parts of the live link that need the cursor.

import * as vscode from "vscode";
import { ExecuteCommandRequest, LanguageClient } from "vscode-languageclient/node";

import { findProgram } from "./program";

export const LANGUAGE = "cub";

const GAME_COMMANDS = ["cub3d.play", "cub3d.look", "cub3d.edit"] as const;
export type GameCommand = (typeof GAME_COMMANDS)[number];

export class Server {
  private readonly log = vscode.window.createOutputChannel("cub3d", { log: true });
  private client: LanguageClient | undefined;
  /** Starts and stops wait for each other, so that there are never two servers. */
  private lastChange = Promise.resolve();

  restart(): Promise<void> {
    return this.inTurn(async () => {
      await this.stopClient();
      await this.startClient();
    });
  }

  stop(): Promise<void> {
    return this.inTurn(() => this.stopClient());
  }

  async reportCursor(editor: vscode.TextEditor, options: { follow: boolean }): Promise<void> {
    if (!this.client?.isRunning()) {
      return;
    }
    const converter = this.client.code2ProtocolConverter;
    const cursor = converter.asTextDocumentPositionParams(editor.document, editor.selection.active);
    await this.client.sendNotification("cub3d/cursor", { ...cursor, ...options });
  }

  /** Takes the game to the cursor's cell. The server starts a game if none is running. */
  async runAtCursor(command: GameCommand, editor: vscode.TextEditor): Promise<void> {
    await this.lastChange;
    if (!this.client?.isRunning()) {
      await this.restart();
    }
    if (!this.client) {
      return;
    }
    if (!this.client.initializeResult?.capabilities.executeCommandProvider?.commands.includes(command)) {
      void vscode.window.showErrorMessage("This cub3d cannot do that. It is too old, or was built with no window.");
      return;
    }
    const { line, character } = editor.selection.active;
    // The server counts from 1, and in characters where VS Code counts in UTF-16 units.
    const column = Array.from(editor.document.lineAt(line).text.slice(0, character)).length + 1;
    const uri = this.client.code2ProtocolConverter.asUri(editor.document.uri);
    await this.client.sendRequest(ExecuteCommandRequest.type, { command, arguments: [uri, line + 1, column] });
  }

  private inTurn(change: () => Promise<void>): Promise<void> {
    // The client has told the user of any failure already.
    this.lastChange = this.lastChange.then(change).catch((failure: unknown) => {
      this.log.error(String(failure));
    });
    return this.lastChange;
  }

  private async startClient(): Promise<void> {
    const program = await findProgram();
    if (program === undefined) {
      return;
    }
    const isStrict = vscode.workspace.getConfiguration("cub3d").get<boolean>("strict");
    const client = new LanguageClient(
      "cub3d",
      { command: program, args: isStrict ? ["lsp", "--strict"] : ["lsp"] },
      {
        // Other schemes hold old versions of a map, such as the left side of a diff.
        documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: LANGUAGE })),
        outputChannel: this.log,
        middleware: {
          // These have keys and menu entries here. As code actions they would put a light bulb on every cell.
          async provideCodeActions(document, range, context, token, next) {
            const actions = await next(document, range, context, token);
            return actions?.filter((action) => !isForTheGame(action));
          },
        },
      },
    );
    await client.start();
    this.client = client;
  }

  private async stopClient(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    if (client?.isRunning()) {
      await client.stop();
    }
  }
}

function isForTheGame(action: vscode.Command | vscode.CodeAction): boolean {
  const name = typeof action.command === "string" ? action.command : action.command?.command;
  return GAME_COMMANDS.some((command) => command === name);
}
