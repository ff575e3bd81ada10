/* Strings, formats, numbers, wide characters and dates. */
#include "check.h"

char *strcpy(char *, const char *), *strncpy(char *, const char *, size_t), *strncat(char *, const char *, size_t);
char *strchr(const char *, int), *strrchr(const char *, int), *strcasestr(const char *, const char *);
char *strpbrk(const char *, const char *), *strtok(char *, const char *), *strsep(char **, const char *);
char *strndup(const char *, size_t), *strerror(int), *basename(const char *), *dirname(const char *);
size_t strlcpy(char *, const char *, size_t), strlcat(char *, const char *, size_t), strspn(const char *, const char *);
void *memmem(const void *, size_t, const void *, size_t), *memrchr(const void *, int, size_t);
int strncmp(const char *, const char *, size_t), strncasecmp(const char *, const char *, size_t);
void *mmap(void *, size_t, int, int, int, long);
int munmap(void *, size_t);

void test_strings(void) {
    char text[16], *rest = text, *long_one = memset(malloc(5001), 'a', 5000);
    CHECK(strlcpy(text, "a rather long string", 8) == 20);
    CHECK(strlcat(text, "-tail", 10) == 12);
    SAME(text, "a rathe-t");
    CHECK(!memcmp(strncpy(text, "ab", 4), "ab\0\0t", 5));
    SAME(strncat(text, "cdef", 2), "abcd");
    SAME(strrchr("a/b/c", '/'), "/c");
    SAME(strchr("abc", 0), "");
    SAME(strcasestr("Hay NEEDLE", "needle"), "NEEDLE");
    SAME(strpbrk("key=value", ":="), "=value");
    SAME(memmem("a\0bc", 5, "bc", 2), "bc");
    SAME(memrchr("abab", 'a', 4), "ab");
    SAME(strndup("abcdef", 3), "abc");
    CHECK(strspn("aab", "a") == 2 && strncasecmp("ABx", "aby", 2) == 0 && strcmp("\x80", "a") > 0);
    strcpy(text, ",a,,b");
    SAME(strtok(text, ","), "a");
    SAME(strtok(0, ","), "b");
    CHECK(!strtok(0, ","));
    strcpy(text, "a,,b");
    SAME(strsep(&rest, ","), "a");
    SAME(strsep(&rest, ","), "");
    SAME(strsep(&rest, ","), "b");
    CHECK(!rest);
    strcpy(long_one + 4997, "end");
    CHECK(strstr(long_one, "aend") == long_one + 4996 && strchr(long_one, 'e') == long_one + 4997);
    CHECK(memmem(long_one + 902, 4098, "aend", 4) == long_one + 4996 && !memmem(long_one, 4999, "end", 3));
    CHECK(strcmp(long_one, long_one + 1) < 0 && strncmp(long_one, long_one + 1, 4000) == 0);
    SAME(strerror(ENOMEM), "Out of memory");
    SAME(strerror(ENOENT), "No such file or directory");
    SAME(basename("/usr/lib/"), "lib");
    SAME(dirname("/usr//lib"), "/usr");
    SAME(dirname("/usr"), "/");

    /* Nothing is read past the end of a string, where there may be no page. */
    char *page = mmap(0, 8192, 3, 0x22, -1, 0), *last = strcpy(page + 4093, "xy");
    munmap(page + 4096, 4096);
    CHECK(!strchr(last, 'z') && !strstr(last, "xyz") && strcmp(last, "xyz") < 0 && strcmp("xyz", last) > 0);
}

int asprintf(char **, const char *, ...), vsnprintf(char *, size_t, const char *, va_list);

static const char *formatted(const char *format, ...) {
    static char out[400];
    va_list list;
    va_start(list, format);
    vsnprintf(out, sizeof out, format, list);
    va_end(list);
    return out;
}

void test_printf(void) {
    SAME(formatted("%5d|%-5d|%05d|%+d|% d|%.3d|%.0d|", 42, 42, -42, 42, 42, 7, 0), "   42|42   |-0042|+42| 42|007||");
    SAME(formatted("%#x %#o %#X %#b %hhd %hu %lld", 255, 8, 0, 5, 200, 70000, INT64_MIN),
         "0xff 010 0 0b101 -56 4464 -9223372036854775808");
    SAME(formatted("%p %s %.2s %*s|%-*c|%%", (void *)0, (char *)0, "abc", -3, "a", 2, 'c'), "0x0 (null) ab a  |c |%");
    SAME(formatted("%2$s %1$d %3$.*1$f", 2, "two", 0.125), "two 2 0.12");
    SAME(formatted("%f %.0f %#.0f %e %010.2E", 0.5, 2.5, 3.0, 1e100, -1.5), "0.500000 2 3. 1.000000e+100 -01.50E+00");
    SAME(formatted("%g %g %g %g %#g %.17g", 100000.0, 999999.5, 0.0001, 0.00001234, 1.0, 0.1),
         "100000 1e+06 0.0001 1.234e-05 1.00000 0.10000000000000001");
    SAME(formatted("%a %a %.1a %A", 1.0, 0.1, 1.09375, -0.0), "0x1p+0 0x1.999999999999ap-4 0x1.2p+0 -0X0P+0");
    SAME(formatted("%05f %F %Lg", __builtin_inf(), __builtin_nan(""), 2.5L), "  inf NAN 2.5");
    SAME(formatted("%ls %lc %.3ls", L"né", L'€', L"ééé"), "né € é");
    SAME(formatted("%d %g %d %g %d %g %d %g %d %g %d %g %d %g %d %g %d %g %Lg", 1, 1., 2, 2., 3, 3., 4, 4., 5, 5., 6, 6., 7,
                   7., 8, 8., 9, 9., 10.L),
         "1 1 2 2 3 3 4 4 5 5 6 6 7 7 8 8 9 9 10");
    char cut[4], *made;
    CHECK(snprintf(cut, sizeof cut, "%d", 123456) == 6 && snprintf(0, 0, "%100d", 1) == 100);
    SAME(cut, "123");
    CHECK(asprintf(&made, "%s-%d", "a", 1) == 3);
    SAME(made, "a-1");
    FAILS(snprintf(cut, sizeof cut, "%2000000000d", 1), ENOMEM);
}

long strtol(const char *, char **, int);
unsigned long strtoul(const char *, char **, int);
double strtod(const char *, char **), wcstod(const wchar_t *, wchar_t **);
float strtof(const char *, char **);
long double strtold(const char *, char **);
int sscanf(const char *, const char *, ...);

void test_numbers(void) {
    char *end, word[8], letters[3] = "";
    CHECK(strtol(" -0x1Fg", &end, 0) == -31 && *end == 'g' && strtol("0x", &end, 16) == 0 && *end == 'x');
    CHECK(strtol("017", 0, 0) == 15 && strtol("zz", 0, 36) == 1295 && strtoul("-1", 0, 10) == UINT64_MAX);
    errno = 0;
    CHECK(strtol("-9223372036854775808", 0, 10) == INT64_MIN && errno == 0);
    CHECK(strtol("9223372036854775808", 0, 10) == INT64_MAX && errno == ERANGE);
    CHECK(strtol("  +", &end, 10) == 0 && *end == ' ');
    CHECK(strtod("1.5e3x", &end) == 1500 && *end == 'x' && strtod("1e+", &end) == 1 && *end == 'e');
    CHECK(strtod("0x1.8p1", 0) == 3 && strtod("-.001", 0) == -.001 && strtod("-INFINITY", &end) < -1e308 && !*end);
    CHECK(__builtin_isnan(strtod("nan(7)", &end)) && !*end && wcstod(L"2.5", 0) == 2.5);
    CHECK(strtof("1.00000017881393421514957253748434595763683319091796875001", 0) == 1.0000001f);
    errno = 0;
    CHECK(strtod("1e999", 0) == __builtin_inf() && errno == ERANGE);
    long double tenth = strtold("0.1", 0), exact = 0.1L;
    CHECK(!memcmp(&tenth, &exact, sizeof exact));

    int first, second, used;
    unsigned long low, high;
    float real;
    CHECK(sscanf("12345 x", "%2d%i%n", &first, &second, &used) == 2 && first == 12 && second == 345 && used == 5);
    CHECK(sscanf("7f00-7fff r-xp 1.5", "%lx-%lx %2c%*s %f", &low, &high, letters, &real) == 4);
    CHECK(low == 0x7f00 && high == 0x7fff && real == 1.5 && !strcmp(letters, "r-"));
    CHECK(sscanf("a]b:c", "%[]a-b]:%*[^\n]", word) == 1 && !strcmp(word, "a]b"));
    CHECK(sscanf("", "%d", &first) == -1 && sscanf("x", "%d", &first) == 0 && sscanf("5 %", "%d %%", &first) == 1);
}

size_t mbrtowc(wchar_t *, const char *, size_t, void *), mbstowcs(wchar_t *, const char *, size_t);
size_t wcstombs(char *, const wchar_t *, size_t), wcslen(const wchar_t *), __ctype_get_mb_cur_max(void);
int wcscmp(const wchar_t *, const wchar_t *), swprintf(wchar_t *, size_t, const wchar_t *, ...);
int iswalpha(unsigned), isalpha(int), isspace(int), ispunct(int);
unsigned towupper(unsigned);
wchar_t *wcsstr(const wchar_t *, const wchar_t *);
void *newlocale(int, const char *, void *), *uselocale(void *);
extern const char *_ctype_;

void test_wide(void) {
    wchar_t wide[8], one;
    char narrow[8];
    uint64_t state = 0;
    CHECK(mbstowcs(0, "né€", 0) == 3 && mbstowcs(wide, "né€", 8) == 3 && !wcscmp(wide, L"né€"));
    CHECK(wcstombs(narrow, wide, 5) == 3 && wcstombs(narrow, wide, 8) == 6 && !strcmp(narrow, "né€"));
    CHECK(mbrtowc(&one, "\xe2\x82", 2, &state) == -2 && mbrtowc(&one, "\xac", 1, &state) == 1 && one == L'€');
    FAILS(mbrtowc(&one, "\xc0\x80", 2, &state), EILSEQ);
    CHECK(swprintf(wide, 8, L"%3ls%d", L"é", 42) == 5 && !wcscmp(wide, L"  é42") && swprintf(wide, 2, L"abc") < 0);
    CHECK(wcslen(wcsstr(L"abcabd", L"abd")) == 3 && iswalpha(L'é') && towupper(L'é') == L'É');
    CHECK(!isalpha(0xe9) && !isalpha(-1) && isspace('\v') && ispunct('~') && !ispunct(' '));
    CHECK(_ctype_[1 + 'A'] == 0x41 && _ctype_[1 + '7'] == 0x04 && (_ctype_[1 + ' '] & 0xff) == 0x88);
    void *old = uselocale(newlocale(1, "C", 0));
    CHECK(__ctype_get_mb_cur_max() == 1 && uselocale(old) && __ctype_get_mb_cur_max() == 4);
    CHECK(!newlocale(1, "fr_FR", 0));
}

struct tm { int sec, min, hour, mday, mon, year, wday, yday, isdst; long gmtoff; const char *zone; };
struct tm *gmtime(const long *), *localtime(const long *);
long mktime(struct tm *), timegm(struct tm *);
size_t strftime(char *, size_t, const char *, const struct tm *);
char *strptime(const char *, const char *, struct tm *), *asctime(const struct tm *);

static const char *dated(const char *format, const struct tm *date) {
    static char out[100];
    return strftime(out, sizeof out, format, date) ? out : "";
}

/* The test's zone is an hour east of Greenwich, and two from April to September. */
void test_dates(void) {
    SAME(dated("%F %T %a %j %U %W %G-%V %z", gmtime(&(long){1609459200})), "2021-01-01 00:00:00 Fri 001 00 00 2020-53 +0000");
    SAME(asctime(gmtime(&(long){951782400})), "Tue Feb 29 00:00:00 2000\n");
    SAME(dated("%c|%-d|%I%p", gmtime(&(long){-1})), "Wed Dec 31 23:59:59 1969|31|11PM");
    SAME(dated("%R %Z %z", localtime(&(long){1625140800})), "14:00 CEST +0200");
    struct tm date = {.year = 120, .mon = 13, .mday = 29, .hour = 1, .isdst = -1};
    CHECK(mktime(&date) == 1614556800 && date.mon == 2 && date.mday == 1 && date.wday == 1 && !date.isdst);
    SAME(strptime("3 march 99 07:08:09 pm!", "%d %B %y %I:%M:%S %p", &date), "!");
    CHECK(timegm(&date) == 920488089 && !strptime("13", "%m", &date) && !gmtime(&(long){INT64_MAX}));
}
