// A small cub3D on Xlib, for the tests of `cub3d test --engine`. It is sound, unless the variable SWITCHES names
// faults or habits, with spaces between them. Each call of `has` is one switch.

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <X11/keysym.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { NORTH, EAST, SOUTH, WEST, FLOOR, CEILING, KEY_COUNT, MAX_SIDE = 400 };
static const char *const KEYS[KEY_COUNT] = {"NO ", "EA ", "SO ", "WE ", "F ", "C "};
static const KeySym CONTROLS[6] = {XK_w, XK_s, XK_a, XK_d, XK_Left, XK_Right};

static char switches[512];
static bool is_set[KEY_COUNT], is_down[6];
static uint32_t colors[KEY_COUNT], *texels[4];
static int sides[4], row_count, width = 320, height = 200;
static char rows[MAX_SIDE + 2][MAX_SIDE + 2], line[8192];
static double player_x, player_y, angle;
static FILE *map_file;
static Display *display;
static Window window;
static XImage *image;
static char *volatile block;

static bool has(const char *name) {
    char word[64];
    snprintf(word, sizeof word, " %s ", name);
    return strstr(switches, word) != NULL;
}

static void crash(void) {
    static char *volatile nowhere;
    *nowhere = 1;
}

static void leak(void) {
    for (int i = 0; i < 4; i++) block = malloc(40);
    block = NULL;
}

static _Noreturn void leave(int status) {
    if (has("frees-nothing")) exit(status);
    if (map_file) fclose(map_file);
    for (int side = 0; side < 4; side++) free(texels[side]);
    if (image) XDestroyImage(image);
    if (display) XCloseDisplay(display);
    exit(status);
}

static _Noreturn void refuse(const char *reason) {
    // The two streams keep this order only on a terminal.
    printf(has("error-not-alone") ? "cub3D: Error: " : has("no-error-word") ? "" : "Error\n");
    if (has("error-not-alone")) fflush(stdout);
    if (!has("no-message")) fprintf(stderr, "%s\n", reason);
    if (has("overflow-on-error")) block = malloc(strlen(reason)), block[strlen(reason)] = 0, free(block);
    if (has("leak-on-error")) leak();
    if (has("crash-on-error")) crash();
    leave(1);
}

// Reads XPM or XPM42, with one character to a texel.
static void load_texture(int side, const char *path) {
    FILE *file = fopen(path, "r");
    if (!file) refuse("a texture cannot be opened");
    bool is_42 = has("xpm42");
    uint32_t palette[256] = {0};
    int size = 0, color_count = 0, y = 0;
    static char text[2048];
    while (fgets(text, sizeof text, file) && (size == 0 || y < size)) {
        if (is_42 ? text[0] == '!' || text[0] == '"' : text[0] != '"') continue;
        const unsigned char *start = (unsigned char *)text + !is_42;
        if (size == 0) {
            if (sscanf((const char *)start, "%d %*d %d", &size, &color_count) != 2) size = 0;
            else texels[side] = calloc((size_t)size * size, sizeof(uint32_t));
        } else if (color_count-- > 0) {
            palette[start[0]] = strtoul(strchr(text + 2, '#') + 1, NULL, 16) >> (is_42 ? 8 : 0);
        } else {
            for (int x = 0; x < size; x++) texels[side][y * size + x] = palette[start[x]];
            y++;
        }
    }
    fclose(file);
    sides[side] = size;
    if (size == 0 || y < size) refuse("a texture is not a picture");
}

static uint32_t parse_color(const char *text) {
    uint32_t color = 0;
    for (int channel = 0; channel < 3; channel++) {
        char *end;
        long value = strtol(text, &end, 10);
        bool is_too_large = value > 255 && !has("lax-colors");
        if (*text < '0' || *text > '9' || is_too_large || *end != (channel < 2 ? ',' : 0)) refuse("a colour is wrong");
        color = color << 8 | (value & 255);
        text = end + 1;
    }
    return color;
}

static void parse_setting(void) {
    int key = 0;
    while (key < KEY_COUNT && strncmp(line, KEYS[key], strlen(KEYS[key])) != 0) key++;
    if (key == KEY_COUNT) refuse("a key is unknown");
    if (is_set[key] && has("lax-keys")) return;
    if (is_set[key]) refuse("a key is set twice");
    is_set[key] = true;
    const char *value = line + strlen(KEYS[key]);
    if (*value == ' ' && has("one-space")) refuse("too many spaces");
    value += strspn(value, " ");
    if (key >= FLOOR) colors[key] = parse_color(value);
    else if (has("lax-paths") && access(value, F_OK) != 0) sides[key] = 1, texels[key] = calloc(1, 4);
    else if (has("relative-paths") && strncmp(value, "./textures/", 11) != 0) refuse("a path is too far");
    else load_texture(key, value);
}

static bool is_floor(int x, int y) {
    return x > 0 && y > 0 && x <= MAX_SIDE && y <= MAX_SIDE && rows[y][x] && strchr("0NESW", rows[y][x]);
}

static void check_rows(void) {
    int spawn_count = 0;
    for (int y = 1; y <= row_count; y++) {
        for (int x = 1; rows[y][x]; x++) {
            if (!strchr("01NESW ", rows[y][x])) refuse("a cell is unknown");
            if (!is_floor(x, y)) continue;
            bool is_open = rows[y - 1][x] <= ' ' || rows[y + 1][x] <= ' ' || rows[y][x - 1] <= ' ';
            if (is_open || (rows[y][x + 1] <= ' ' && !has("lax-rows"))) refuse("the map is open");
            if (rows[y][x] == '0') continue;
            static const char SPAWNS[] = "NESW";
            int heading = strchr(SPAWNS, rows[y][x]) - SPAWNS;
            if (has("west-is-east") && heading == WEST) heading = EAST;
            player_x = x + 0.5, player_y = y + 0.5, angle = (heading - 1) * M_PI / 2;
            spawn_count++;
        }
    }
    if (spawn_count != 1) refuse("there must be one spawn");
}

static void parse(const char *path) {
    const char *dot = strrchr(path, '.');
    if ((!dot || strcmp(dot, ".cub") != 0) && !has("lax-names")) refuse("the name must end in .cub");
    if (!(map_file = fopen(path, "r"))) refuse("the map cannot be opened");
    bool has_gap = false;
    while (fgets(line, sizeof line, map_file)) {
        line[strcspn(line, "\n")] = 0;
        if (has("tab-crashes") && strchr(line, '\t')) crash();
        if (!line[0]) has_gap = row_count > 0;
        else if (memchr(is_set, 0, KEY_COUNT)) parse_setting();
        else if (has_gap || row_count == MAX_SIDE || strlen(line) > MAX_SIDE) refuse("the rows are wrong");
        else strcpy(rows[++row_count] + 1, line);
    }
    while (has("hangs-on-empty") && ftell(map_file) == 0) pause();
    check_rows();
    if (has("small-maps") && strlen(rows[1] + 1) > 12) crash();
}

static void draw_column(int x, uint32_t *pixels) {
    double across = (2.0 * x / width - 1) * (has("wide") ? 1.2 : 0.66) * (has("mirrored-view") ? -1 : 1);
    double ray_x = cos(angle) - sin(angle) * across + 1e-9, ray_y = sin(angle) + cos(angle) * across + 1e-9;
    int cell_x = player_x, cell_y = player_y, way;
    double depth;
    do {
        double to_x = (cell_x + (ray_x > 0) - player_x) / ray_x, to_y = (cell_y + (ray_y > 0) - player_y) / ray_y;
        if (to_x < to_y) depth = to_x, way = ray_x > 0 ? EAST : WEST, cell_x += ray_x > 0 ? 1 : -1;
        else depth = to_y, way = ray_y > 0 ? SOUTH : NORTH, cell_y += ray_y > 0 ? 1 : -1;
    } while (is_floor(cell_x, cell_y));
    double along = fmod(1000 + (way % 2 ? player_y + ray_y * depth : player_x + ray_x * depth), 1);
    if (way >= SOUTH && !has("mirrored-texture")) along = 1 - along;
    int side = has("faces-north") || (has("east-is-west") && way % 2) ? (way + 2) % 4 : has("one-texture") ? 0 : way;
    int size = sides[side], shown = has("corner") ? size / 2 : has("assumes-32") ? 32 : size;
    bool is_upside_down = has("upside-down"), is_plain = has("plain-walls"), is_dim = has("shade") && way % 2;
    uint32_t ceiling = colors[has("swapped-colors") ? FLOOR : CEILING];
    uint32_t floor = has("own-floor") ? 0x555555 : colors[has("swapped-colors") ? CEILING : FLOOR];
    for (int y = 0; y < height; y++) {
        double down = ((y + 0.5) / height - 0.5) * depth + 0.5;
        uint32_t color = down < 0 ? ceiling : floor;
        if (down >= 0 && down < 1) {
            int row = (is_upside_down ? 1 - down : down) * shown, column = along * shown;
            color = is_plain ? 0xFF0000 : texels[side][row % size * size + column % size];
            if (is_dim) color = color >> 1 & 0x7F7F7F;
        }
        pixels[y * width + x] = color;
    }
}

static void draw(void) {
    if (has("blank")) return;
    uint32_t *pixels = (uint32_t *)image->data;
    for (int x = 0; x < width; x++) draw_column(x, pixels);
    for (int y = has("minimap") ? 0 : height; y < height * 2 / 5; y++) memset(pixels + y * width, 0x30, width);
    XPutImage(display, window, DefaultGC(display, 0), image, 0, 0, 0, 0, width, height);
    XSync(display, False);
}

static void act(int control, double speed) {
    static const double TURNS[4] = {0, 2, -1, 1};
    if (control == 1 && has("no-s")) return;
    if (control >= 2 && control < 4 && has("a-and-d-turn")) control += 2;
    if (control >= 4) {
        angle += (control == 5 ? speed : -speed) * (has("swapped-arrows") ? -1 : 1);
        return;
    }
    double way = angle + TURNS[control] * M_PI / 2;
    double x = player_x + cos(way) * speed;
    double y = player_y + sin(way) * speed * (control >= 2 && has("wrong-strafe") ? -1 : 1);
    if (is_floor(x, y)) player_x = x, player_y = y;
    else if (has("wall-crashes")) crash();
}

static void on_key(KeySym key, bool is_press) {
    if (key == XK_j && has("j-crashes")) crash();
    while (key == XK_j && has("j-freezes")) pause();
    if (key == XK_Escape && !has("no-escape")) {
        if (has("escape-crashes")) crash();
        if (has("leak-on-escape")) leak();
        leave(0);
    }
    for (int control = 0; control < 6; control++) {
        if (key != CONTROLS[control]) continue;
        if (has("leak-on-key")) leak();
        if (!has("steps")) is_down[control] = is_press || (has("sticky-arrows") && control >= 4);
        else if (!is_press) act(control, 0.4), draw();
    }
}

static _Noreturn void play(void) {
    if (has("huge")) width = 2048, height = 1152;
    if (!(display = XOpenDisplay(NULL))) refuse("there is no display");
    window = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, has("grows") ? 100 : width, height, 0, 0, 0);
    Atom delete_window = XInternAtom(display, "WM_DELETE_WINDOW", False);
    XSetWMProtocols(display, window, &delete_window, 1);
    XSelectInput(display, window, ExposureMask | KeyPressMask | KeyReleaseMask);
    XMapWindow(display, window);
    char *pixels = calloc((size_t)width * height, 4);
    image = XCreateImage(display, DefaultVisual(display, 0), 24, ZPixmap, 0, pixels, width, height, 32, 0);
    bool has_drawn = false, is_at_title = has("title");
    for (;;) {
        bool is_moving = memchr(is_down, 1, sizeof is_down) || has("slow-frames");
        if (is_moving && !XPending(display)) {
            for (int control = 0; control < 6; control++)
                if (is_down[control]) act(control, has("fast") ? 0.12 : has("slow-frames") ? 0.6 : 0.03);
            draw();
            usleep(has("fast") ? 0 : has("slow-frames") ? 200000 : 8000);
            continue;
        }
        XEvent event;
        XNextEvent(display, &event);
        if (event.type == ClientMessage && !has("no-close")) {
            if (has("close-crashes")) crash();
            leave(0);
        } else if (is_at_title) {
            XSetForeground(display, DefaultGC(display, 0), 0xFFFFFF);
            XFillRectangle(display, window, DefaultGC(display, 0), 0, 0, width, height / 2);
            is_at_title = event.type != KeyPress || XLookupKeysym(&event.xkey, 0) != XK_Return;
            is_at_title |= has("endless-title");
            if (!is_at_title) draw();
        } else if (event.type == Expose && !(has_drawn && has("no-expose"))) {
            draw();
            if (has("grows") && !has_drawn) XResizeWindow(display, window, width, height);
            has_drawn = true;
        } else if (event.type == KeyPress || event.type == KeyRelease) {
            on_key(XLookupKeysym(&event.xkey, 0), event.type == KeyPress);
        }
    }
}

int main(int argc, char **argv) {
    const char *given = getenv("SWITCHES");
    snprintf(switches, sizeof switches, " %s ", given ? given : "");
    if (has("slow-start")) sleep(3);
    for (int i = 0; has("chatty") && i < 1000; i++) puts("debug: starting");
    if (argc != 2) refuse("give one map");
    if (has("own-files") && access("textures/gun.xpm", R_OK) != 0) refuse("there is no gun");
    parse(argv[1]);
    if (has("chatty")) puts("Error\nthis is only a warning");
    while (has("no-window")) pause();
    play();
}
