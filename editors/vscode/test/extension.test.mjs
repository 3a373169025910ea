// One session in VS Code, with a real game beside it. Each step builds on the last, so the first failure ends it.

import assert from "node:assert/strict";
import { chmodSync, existsSync } from "node:fs";
import { test } from "node:test";

import { Desk, eventually } from "./desk.mjs";

const NORTH = 0xc02020;
const EAST = 0x20c020;
const CEILING = 0x000080;

const MAP = `NO north.xpm
SO east.xpm
WE east.xpm
EA east.xpm
F 0,0,64
C 0,0,128
R 800 600
1111111
1000001
1000001
100N001
1111111
`;

const xpm = (color) => `"1 1 1 1",\n". c #${color.toString(16)}",\n"."\n`;

test("the extension, in VS Code", async (session) => {
  const desk = new Desk();
  session.after(() => desk.close());
  desk.write("project/a.cub", MAP);
  desk.write("project/north.xpm", xpm(NORTH));
  desk.write("project/east.xpm", xpm(EAST));
  await desk.startDisplay();
  await desk.startVsCode("a.cub");
  const { page } = desk;

  const sky = () => desk.pixel(200, 5);
  const cursor = async () => (await page.locator("[id='status.editor.selection']").innerText()).trim();
  const line = (text) => page.locator(".view-line", { hasText: text });

  async function goTo(lineNumber, column) {
    await line("R 800 600").click();
    await page.keyboard.press("Control+Home");
    for (const key of [...Array(lineNumber - 1).fill("ArrowDown"), ...Array(column - 1).fill("ArrowRight")]) {
      await page.keyboard.press(key);
    }
    await eventually(cursor, `Ln ${lineNumber}, Col ${column}`);
  }

  /** One keystroke replaces the character, so the text is never without it. */
  async function overwrite(lineNumber, column, character) {
    await goTo(lineNumber, column);
    await page.keyboard.press("Shift+ArrowRight");
    await page.keyboard.type(character);
  }

  const steps = {
    async "knows the language, and highlights it with no server"() {
      await page.locator("[id='status.editor.mode']", { hasText: "cub3D map" }).waitFor();
      await eventually(() => line("100N001").locator("span > span").count(), 5);
    },

    async "says that the program is missing, and starts it once its path is set"() {
      // The message is looked for in the list, since its toast goes away by itself.
      // The list closes by itself too, if the editor takes the focus as it starts.
      const list = page.locator(".notifications-center");
      const isListed = async () => {
        if (!(await list.isVisible())) {
          await page.locator("[id='status.notifications']").click();
        }
        return list.getByText("The cub3d program is not found").first().isVisible();
      };
      await eventually(isListed, true);
      await page.locator("[id='status.notifications']").click();
      // Nothing tells when VS Code has begun to watch its settings, so they are written until they are read.
      const countSwatches = async () => {
        desk.setPathOfTheProgram();
        await page.waitForTimeout(1000);
        return page.locator(".colorpicker-color-decoration").count();
      };
      await eventually(countSwatches, 2);
    },

    async "starts the program that it has tried, and not the workspace's own cub3d"() {
      desk.write("project/cub3d", "#!/bin/sh\ntouch ran\n");
      chmodSync(`${desk.folder}/project/cub3d`, 0o755);
      desk.putTheProgramOnThePath();
      // The subject has no R line, so a strict server shows that it has started.
      desk.write("data/Machine/settings.json", JSON.stringify({ "cub3d.strict": true }));
      const hasRun = () => existsSync(`${desk.folder}/project/ran`);
      await eventually(async () => hasRun() || (await page.locator(".squiggly-error").count()) > 0, true);
      assert.equal(hasRun(), false);
      desk.setPathOfTheProgram();
      await eventually(() => page.locator(".squiggly-error").count(), 0);
    },

    async "shows a leak as it is typed, and takes it back"() {
      await overwrite(9, 7, "0");
      await page.locator(".squiggly-error").first().waitFor();
      await overwrite(9, 7, "1");
      await eventually(() => page.locator(".squiggly-error").count(), 0);
    },

    async "shows a texture on hover"() {
      await goTo(1, 6);
      await page.keyboard.press("Control+k");
      await page.keyboard.press("Control+i");
      const picture = page.locator(".monaco-hover img");
      await eventually(() => picture.evaluate((image) => image.naturalWidth), 128);
      await page.keyboard.press("Escape");
    },

    async "starts a game, which shows the unsaved text"() {
      await goTo(11, 2);
      await page.keyboard.press("F5");
      await eventually(sky, CEILING);
      await overwrite(6, 3, "9");
      await eventually(sky, 0x090080);
      assert.equal(desk.read("project/a.cub"), MAP);
    },

    async "has its cursor moved by the game"() {
      desk.pressInTheGame("F4");
      await eventually(cursor, "Ln 8, Col 2");
    },

    async "turns the running game to a cell, and has it follow the cursor"() {
      const rightOfTheView = () => desk.pixel(650, 300);
      assert.equal(rightOfTheView(), NORTH);
      await goTo(9, 7);
      await page.keyboard.press("F4");
      await eventually(rightOfTheView, EAST);

      await page.getByText("Follow: off").click();
      await page.getByText("Follow: on").waitFor();
      await goTo(8, 3);
      await eventually(rightOfTheView, NORTH);
      assert.equal(desk.countGames(), 1);
    },

    async "gives the game the file back when the buffer is closed"() {
      await page.locator(".tab", { hasText: "a.cub" }).click({ button: "middle" });
      await page.getByRole("button", { name: "Don't Save" }).click();
      await eventually(sky, CEILING);
    },
  };

  for (const [name, step] of Object.entries(steps)) {
    let hasPassed = false;
    await session.test(name, async () => {
      await step();
      hasPassed = true;
    });
    if (!hasPassed) {
      await page.screenshot({ path: "../../target/vscode-failure.png" });
      return;
    }
  }
});
