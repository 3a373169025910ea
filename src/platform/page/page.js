// Connects the game to the browser. events.rs lists what this reports, and mod.rs the status that it gets back.

/**
 * @typedef {{settings?: string | null, progress?: string | null}} StoredTexts
 * @typedef {{size: [number, number], frameDueIn: number | null, wantsTheMouse: boolean, hasVolume: boolean,
 *   isSounding: boolean, wantsFullScreen: boolean | null, showsLicences: boolean, toStore: StoredTexts}} Status
 * @typedef {{memory: WebAssembly.Memory, inbox(length: number): number, start(packLength: number): number,
 *   tell(now: number): number, draw(): number, mix(pairCount: number): number}} Game
 */

const SAMPLES_PER_SECOND = 48000;
const SAMPLES_IN_A_PIECE = 1024;
// Sound is made between frames, so this much is kept ready.
const SAMPLES_AHEAD = 4096;
const MILLISECONDS_TO_WAKE = 1000;
const MILLISECONDS_UNTIL_REST = 10000;
const KEYS_OF_THE_BROWSER = /^(Tab|F[24-9]|F1[02])$/;

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const canvas = /** @type {HTMLCanvasElement} */ (element("picture"));
const licences = /** @type {HTMLDialogElement} */ (element("licences"));

/** @type {Game} */
let game;
/** @type {Status} */
let status;
let startedAt = 0;
let hasStopped = false;

/** @param {string} sentence */
function stop(sentence) {
  hasStopped = true;
  element("sentence").textContent = sentence;
  element("message").hidden = false;
  canvas.hidden = true;
  if (document.pointerLockElement) document.exitPointerLock();
}

// Calling the game

/** @param {Uint8Array[]} parts */
function fillInbox(...parts) {
  let address = game.inbox(parts.reduce((sum, part) => sum + part.length, 0)) >>> 0;
  for (const part of parts) {
    new Uint8Array(game.memory.buffer, address).set(part);
    address += part.length;
  }
}

/** @param {unknown} value */
const asJson = (value) => new TextEncoder().encode(JSON.stringify(value));

/** @param {string | object} event */
function tell(event) {
  if (hasStopped) return;
  fillInbox(asJson(event));
  const address = game.tell(performance.now() - startedAt) >>> 0;
  const bytes = new Uint8Array(game.memory.buffer, address);
  status = JSON.parse(new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0))));
  const { toStore, wantsFullScreen, showsLicences } = status;
  store(toStore);
  fullScreenWish = wantsFullScreen ?? fullScreenWish;
  if (fullScreenWish !== null && !isFingerDown) void grantFullScreenWish();
  if (showsLicences) licences.showModal();
  if (!status.wantsTheMouse && document.pointerLockElement) document.exitPointerLock();
  queueSound();
  scheduleFrame();
}

/**
 * A browser starts sound and locks the mouse only while it handles a key, a click or a tap.
 * @param {object} event
 */
function tellPress(event) {
  tell(event);
  if (hasStopped) return;
  if (status.hasVolume) wakeSpeaker();
  if (status.wantsTheMouse && !document.pointerLockElement) void lockMouse();
}

// Frames

let frameRequest = 0;
let timer = 0;

function scheduleFrame() {
  clearTimeout(timer);
  if (frameRequest || document.hidden || hasStopped) return;
  const isBusy = pads.size > 0 || (status.isSounding && speaker?.state === "running");
  const wait = isBusy ? 0 : status.frameDueIn;
  if (wait === null) return;
  if (wait > 16) timer = setTimeout(() => (frameRequest = requestAnimationFrame(tick)), wait);
  else frameRequest = requestAnimationFrame(tick);
}

function tick() {
  try {
    readPads();
    tell("tick");
    if (status.frameDueIn === 0 && !hasStopped) draw();
  } catch (error) {
    onError(error);
  }
  frameRequest = 0;
  scheduleFrame();
}

function draw() {
  const drawingStartedAt = performance.now();
  const [width, height] = status.size;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const address = game.draw() >>> 0;
  const pixels = new Uint8ClampedArray(game.memory.buffer, address, width * height * 4);
  canvas.getContext("2d", { alpha: false })?.putImageData(new ImageData(pixels, width, height), 0, 0);
  tell({ drawn: { milliseconds: performance.now() - drawingStartedAt } });
}

function tellSize() {
  const size = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
  tell({ resize: { size, density: devicePixelRatio } });
}

/** @type {boolean | null} */
let fullScreenWish = null;
// A browser counts a tap as the player's consent only once the finger is lifted.
let isFingerDown = false;
let isMouseLentOut = false;

async function grantFullScreenWish() {
  const isWanted = fullScreenWish;
  fullScreenWish = null;
  // Firefox on X11 can crash if the window changes while the mouse is locked. The next key locks it again.
  if (document.pointerLockElement) {
    isMouseLentOut = true;
    document.exitPointerLock();
  }
  try {
    if (isWanted) await document.documentElement.requestFullscreen();
    else if (document.fullscreenElement) await document.exitFullscreen();
  } catch {
    // An iPhone has no full screen, and a host's frame may forbid it.
    tell("noFullScreen");
  }
}

// Sound

/** @type {AudioContext | undefined} */
let speaker;
let nextSample = 0;
let restTimer = 0;
/** @type {number | undefined} */
let wakingSince;

function wakeSpeaker() {
  if (!globalThis.AudioContext) return;
  if (!speaker) {
    speaker = new AudioContext({ sampleRate: SAMPLES_PER_SECOND });
    speaker.onstatechange = () => {
      wakingSince = undefined;
      scheduleFrame();
    };
  }
  // With no audio device, the game plays on in silence.
  if (speaker.state !== "running") speaker.resume().catch(() => {});
  clearTimeout(restTimer);
  restTimer = setTimeout(() => void speaker?.suspend(), MILLISECONDS_UNTIL_REST);
}

function queueSound() {
  if (!status.isSounding || document.hidden) return;
  wakeSpeaker();
  wakingSince = speaker?.state === "running" ? undefined : (wakingSince ?? performance.now());
  if (!speaker || performance.now() - (wakingSince ?? Infinity) > MILLISECONDS_TO_WAKE) return tell("noSpeaker");
  const currentSample = Math.ceil(speaker.currentTime * SAMPLES_PER_SECOND);
  if (nextSample <= currentSample) nextSample = currentSample + SAMPLES_IN_A_PIECE;
  for (; nextSample < currentSample + SAMPLES_AHEAD; nextSample += SAMPLES_IN_A_PIECE) {
    const address = game.mix(SAMPLES_IN_A_PIECE) >>> 0;
    const samples = new Float32Array(game.memory.buffer, address, SAMPLES_IN_A_PIECE * 2);
    const source = speaker.createBufferSource();
    const buffer = speaker.createBuffer(2, SAMPLES_IN_A_PIECE, SAMPLES_PER_SECOND);
    for (const side of [0, 1]) buffer.copyToChannel(samples.filter((_, index) => index % 2 === side), side);
    source.buffer = buffer;
    source.connect(speaker.destination);
    source.start(nextSample / SAMPLES_PER_SECOND);
  }
}

// Progress and settings

let hasFailedToStore = false;

/** @param {string} name */
const storageKey = (name) => `cub3d-${document.body.dataset.game}-${name}`;

/** @returns {StoredTexts} */
function storedTexts() {
  try {
    return { settings: localStorage.getItem(storageKey("settings")), progress: localStorage.getItem(storageKey("progress")) };
  } catch {
    return {};
  }
}

/** @param {StoredTexts} texts */
function store(texts) {
  try {
    for (const [name, text] of Object.entries(texts)) if (text) localStorage.setItem(storageKey(name), text);
  } catch {
    if (hasFailedToStore) return;
    hasFailedToStore = true;
    tell("notStored");
  }
}

// Keys, the mouse and fingers

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, code, repeat: isRepeat, shiftKey: hasShift, altKey: hasAlt } = event;
  const isDown = event.type === "keydown";
  // macOS reports no key's release while Cmd is down.
  if (key === "Meta" && !isDown) for (const focus of [false, true]) tell({ focus });
  const isForTheBrowser = event.ctrlKey || event.metaKey || (hasAlt && key !== "Enter") || KEYS_OF_THE_BROWSER.test(key);
  if (isDown && licences.open) return key === "Backspace" ? licences.close() : undefined;
  if (isDown && isForTheBrowser) return;
  if (isDown) event.preventDefault();
  const report = { key: { key, code, isDown, isRepeat, hasShift, hasAlt } };
  if (isDown && key !== "Escape") tellPress(report);
  else tell(report);
}

async function lockMouse() {
  try {
    await canvas.requestPointerLock();
  } catch {
    // A drag looks around instead.
  }
}

/** @param {MouseEvent} event */
const placeOf = (event) => [event.clientX / (canvas.clientWidth || 1), event.clientY / (canvas.clientHeight || 1)];

/** @param {PointerEvent} event */
function onPointerDown(event) {
  // A page in a host's frame gets no keys until it has the focus.
  focus();
  tell({ focus: true });
  isFingerDown = event.pointerType !== "mouse";
  if (event.pointerType === "mouse") tellPress({ mouseButton: { place: placeOf(event), button: event.button, isDown: true } });
  else tellPress({ fingerDown: [event.pointerId, placeOf(event)] });
}

/** @param {PointerEvent} event */
function onPointerMove(event) {
  if (event.pointerType !== "mouse") return tell({ fingerMove: [event.pointerId, placeOf(event)] });
  const looksAround = document.pointerLockElement || event.buttons;
  const motion = looksAround ? [event.movementX, event.movementY].map((count) => Math.round(count || 0)) : [0, 0];
  tell({ mouseMove: { place: placeOf(event), motion } });
}

/** @param {PointerEvent} event */
function onPointerUp(event) {
  isFingerDown = false;
  if (event.pointerType !== "mouse") tellPress({ [event.type === "pointerup" ? "fingerUp" : "fingerLost"]: event.pointerId });
  else tell({ mouseButton: { place: placeOf(event), button: Math.max(event.button, 0), isDown: false } });
}

async function tellLayout() {
  const { keyboard } = /** @type {{keyboard?: {getLayoutMap(): Promise<Map<string, string>>}}} */ (navigator);
  // Where the browser does not tell, the hints name the keys of a US keyboard.
  const layout = await keyboard?.getLayoutMap().catch(() => undefined);
  if (layout?.size) tell({ layout: Object.fromEntries(layout) });
}

// Gamepads

/** @type {Map<number, {buttons: boolean[], axes: number[]}>} */
const pads = new Map();

function readPads() {
  for (const [pad, last] of pads) {
    const gamepad = navigator.getGamepads()[pad];
    if (!gamepad) continue;
    // Of an unknown pad, only the left stick and the first buttons are sure. A trigger at rest may look like a stick.
    const [buttonCount, axisCount] = gamepad.mapping === "standard" ? [16, 4] : [4, 2];
    gamepad.buttons.slice(0, buttonCount).forEach(({ pressed: isDown }, button) => {
      if (isDown === (last.buttons[button] ?? false)) return;
      last.buttons[button] = isDown;
      if (isDown && licences.open) licences.close();
      else tellPress({ padButton: { pad, button, isDown } });
    });
    gamepad.axes.slice(0, axisCount).forEach((value, axis) => {
      if (value !== (last.axes[axis] ?? 0)) tell({ padAxis: { pad, axis, value } });
      last.axes[axis] = value;
    });
  }
}

// Starting

function listen() {
  addEventListener("resize", tellSize);
  addEventListener("keydown", onKey);
  addEventListener("keyup", onKey);
  canvas.addEventListener("pointerdown", onPointerDown);
  addEventListener("pointermove", onPointerMove);
  addEventListener("pointerup", onPointerUp);
  addEventListener("pointercancel", onPointerUp);
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  addEventListener("focus", () => tell({ focus: true }));
  addEventListener("blur", () => tell({ focus: false }));
  addEventListener("storage", () => tell({ stored: storedTexts() }));
  addEventListener("gamepadconnected", ({ gamepad }) => {
    pads.set(gamepad.index, { buttons: [], axes: [] });
    scheduleFrame();
  });
  addEventListener("gamepaddisconnected", ({ gamepad }) => {
    pads.delete(gamepad.index);
    tell({ padUnplugged: gamepad.index });
  });
  document.addEventListener("pointerlockchange", () => {
    if (!document.pointerLockElement && !isMouseLentOut) tell("mouseLost");
    isMouseLentOut = false;
  });
  licences.addEventListener("click", (event) => event.target === licences && licences.close());
  document.addEventListener("fullscreenchange", () => tell({ fullScreen: Boolean(document.fullscreenElement) }));
  document.addEventListener("visibilitychange", () => {
    tell({ focus: !document.hidden });
    if (document.hidden) void speaker?.suspend();
  });
}

/** @param {string} id */
function bytesIn(id) {
  const text = atob(element(id).textContent ?? "");
  element(id).remove();
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

async function loadGame() {
  const module = new Blob([bytesIn("module")]).stream().pipeThrough(new DecompressionStream("gzip"));
  const { instance } = await WebAssembly.instantiate(await new Response(module).arrayBuffer());
  return /** @type {Game} */ (/** @type {unknown} */ (instance.exports));
}

async function start() {
  // The browser compiles the game on other threads meanwhile.
  const loading = loadGame().catch(console.error);
  const pack = bytesIn("pack");
  const loaded = await loading;
  if (!loaded) return stop("This browser cannot run the game. It needs WebAssembly, and Chrome 97, Firefox 113, Safari 16.4 or newer.");
  game = loaded;
  fillInbox(pack, asJson(storedTexts()));
  if (!game.start(pack.length)) return stop("This file is damaged. Ask for a new copy.");
  element("message").hidden = true;
  canvas.hidden = false;
  startedAt = performance.now();
  tellSize();
  if (matchMedia("(pointer: coarse)").matches) tell("touchScreen");
  listen();
  await tellLayout();
}

/** @param {unknown} error */
function onError(error) {
  if (!hasStopped) stop(`The game has stopped (${error}). Reload the page to go on.`);
}

// A browser's extensions can raise errors too.
addEventListener("error", ({ error }) => error instanceof WebAssembly.RuntimeError && onError(error));
start().catch(onError);
