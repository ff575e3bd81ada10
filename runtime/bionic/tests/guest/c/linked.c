// flags: -lbase
/* Binding, and libdl. It is linked with each format of relocations. */
#include "check.h"

extern int events[], event_count, optional(void) __attribute__((weak));
extern __thread long shared_local;
void record(int);
int calls_overridden(void);
int overridden(void) { return 2; }

static int numbers[100];
#define TEN(n) numbers + n, numbers + n + 1, numbers + n + 2, numbers + n + 3, numbers + n + 4, \
               numbers + n + 5, numbers + n + 6, numbers + n + 7, numbers + n + 8, numbers + n + 9
int *pointers[] = {TEN(0), TEN(10), TEN(20), TEN(30), TEN(40), TEN(50), TEN(60), 0, TEN(70), events + 3, events + 1};

static int with_aes(void) { return 7; }
static void *choose(uint64_t features, const uint64_t *more) { return features & more[1] & 8 ? with_aes : 0; }
int exported_choice(void) __attribute__((ifunc("choose")));
static int private_choice(void) __attribute__((ifunc("choose")));

__attribute__((constructor)) static void start(void) { record(2); }

void test_binding(void) {
    for (int i = 0; i < 80; i++) CHECK(pointers[i + (i >= 70)] == numbers + i);
    CHECK(!pointers[70] && pointers[81] == events + 3 && pointers[82] == events + 1);
    CHECK(event_count == 2 && events[0] == 1 && events[1] == 2 && !optional && calls_overridden() == 2);
    CHECK(exported_choice() == 7 && private_choice() == 7 && ++shared_local == 41);
}

typedef struct { const char *file; void *base; const char *name; void *address; } Dl_info;
struct dl_phdr_info { uintptr_t bias; const char *name; const uint32_t *headers; uint16_t count; };
void *dlopen(const char *, int), *dlsym(void *, const char *), *android_dlopen_ext(const char *, int, const void *);
int dlclose(void *), dladdr(const void *, Dl_info *), dl_iterate_phdr(int (*)(struct dl_phdr_info *, size_t, void *), void *);
int memfd_create(const char *, unsigned);
long write(int, const void *, size_t);
char *dlerror(void);

static int has_name(struct dl_phdr_info *info, size_t size, void *name) { return strstr(info->name, name) ? info->count : 0; }

void test_libdl(void) {
    Dl_info info;
    CHECK(!dlopen("libplugin.so", 4) && dlerror() && !dlerror());
    for (int round = 0; round < 2; round++) {
        void *plugin = dlopen("libplugin.so", 2);
        int (*count)(void) = dlsym(plugin, "plugin_count");
        CHECK(count() == 1 && ++*(int *)dlsym(plugin, "plugin_local") == 10 && dlsym(plugin, "record") == record);
        CHECK(dladdr((char *)count + 4, &info) && info.address == count && !strcmp(info.name, "plugin_count"));
        CHECK(!dlsym(0, "plugin_count") && dl_iterate_phdr(has_name, "libplugin.so") > 3);
        CHECK(dlopen("libplugin.so", 2) == plugin && !dlclose(plugin) && events[event_count - 1] == 3);
        CHECK(!dlclose(plugin) && events[event_count - 1] == 4 && !dl_iterate_phdr(has_name, "libplugin.so"));
    }
    CHECK(!dlopen("libabsent.so", 2));
    SAME(dlerror(), "dlopen failed: library \"libabsent.so\" not found");
    CHECK(dlsym(dlopen("/system/lib64/libc.so", 2), "strlen") == strlen && dlsym(0, "strlen") == strlen);
    CHECK(dladdr(strlen, &info) && strstr(info.file, "/libc.so") && !strcmp(info.name, "strlen"));
    CHECK(((int (*)(void))dlsym((void *)-1, "overridden"))() == 1 && dlopen("libEGL.so", 2) && !dlsym(0, "eglGetError"));
    CHECK(((int (*)(void))dlsym(0, "exported_choice"))() == 7);
}

/* As a packer does it. */
int load_from_memory(const void *bytes, size_t size, int by_path) {
    char path[32];
    int file = memfd_create("unpacked", 0);
    write(file, bytes, size);
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    void *library = by_path ? dlopen(path, 2) : android_dlopen_ext("unpacked", 2, (int[12]){0x10, [7] = file});
    return ((int (*)(void))dlsym(library, "plugin_count"))();
}
