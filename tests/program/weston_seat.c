/* A Weston module that adds a keyboard and a pointer, of which headless Weston has none.
 *
 * It reads a line for each event from standard input: "key CODE STATE", "button CODE STATE" or "move X Y".
 * The events enter Weston where those of a real device do.
 */

#include <libweston/libweston.h>
#include <libweston/version.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* libweston exports these for its back ends, but installs no header for them. */
void weston_seat_init(struct weston_seat *seat, struct weston_compositor *compositor, const char *name);
int weston_seat_init_keyboard(struct weston_seat *seat, struct xkb_keymap *keymap);
int weston_seat_init_pointer(struct weston_seat *seat);
void notify_key(struct weston_seat *seat, const struct timespec *time, uint32_t key,
                enum wl_keyboard_key_state state, enum weston_key_state_update update);
void notify_button(struct weston_seat *seat, const struct timespec *time, int32_t button,
                   enum wl_pointer_button_state state);
void notify_motion(struct weston_seat *seat, const struct timespec *time,
                   struct weston_pointer_motion_event *event);
void notify_pointer_frame(struct weston_seat *seat);

static struct weston_seat test_seat;

static void move_pointer(const struct timespec *time, int x, int y) {
    struct weston_pointer_motion_event event = {.mask = WESTON_POINTER_MOTION_ABS};
#if WESTON_VERSION_MAJOR >= 12
    event.abs.c = weston_coord(x, y);
#else
    event.x = x;
    event.y = y;
#endif
    notify_motion(&test_seat, time, &event);
    notify_pointer_frame(&test_seat);
}

static int read_event(int descriptor, uint32_t mask, void *data) {
    (void)descriptor, (void)mask, (void)data;
    char line[64];
    char kind[8];
    int first;
    int second;
    /* The input ends when the test does, however that ends. */
    if (!fgets(line, sizeof line, stdin) || sscanf(line, "%7s %d %d", kind, &first, &second) != 3) {
        _exit(1);
    }

    struct timespec now;
    weston_compositor_get_time(&now);
    if (strcmp(kind, "key") == 0) {
        notify_key(&test_seat, &now, first, second, STATE_UPDATE_AUTOMATIC);
    } else if (strcmp(kind, "button") == 0) {
        notify_button(&test_seat, &now, first, second);
        notify_pointer_frame(&test_seat);
    } else {
        move_pointer(&now, first, second);
    }
    return 0;
}

WL_EXPORT int wet_module_init(struct weston_compositor *compositor, int *argc, char *argv[]) {
    (void)argc, (void)argv;
    weston_seat_init(&test_seat, compositor, "test");
    weston_seat_init_pointer(&test_seat);
    if (weston_seat_init_keyboard(&test_seat, NULL) != 0) {
        return -1;
    }
    /* A line that waited in a buffer would not wake the loop. */
    setvbuf(stdin, NULL, _IONBF, 0);
    struct wl_event_loop *loop = wl_display_get_event_loop(compositor->wl_display);
    return wl_event_loop_add_fd(loop, STDIN_FILENO, WL_EVENT_READABLE, read_event, NULL) ? 0 : -1;
}
