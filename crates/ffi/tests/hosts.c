// What a host program may do around its calls: fork, and give a thread a small stack.
//
// Usage: hosts fork | hosts stack CURVE

#define _POSIX_C_SOURCE 200809L

#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../examples/tour.h"

// The promise is 128 KiB, and the host's own frames need some of that.
enum { MOST_STACK = 120 << 10, PAINTED = 1 << 20, PAINT = 0xa5, MAX_DEPTH = 64 };

static const char *const SCHEMES[][2] = {
    {"waters", NULL},
    {"fabeo", NULL},
    {"waters-small", "a, b, c, d, s = x"},
    {"fe", "[attributes]\n"
           "a = { type = 'flag', uses = 3 }\n"
           "b = { type = 'flag', uses = 3 }\n"
           "c = { type = 'flag', uses = 1 }\n"
           "d = { type = 'flag', uses = 1 }\n"
           "s = { type = 'set', max = 3, uses = 1 }\n"}};
static const char *const ATTRIBUTES[] = {"a", "b", "d", "s = x"};
// Products of few and of many pairings take different paths, as do weights other than 1.
static const char *const POLICIES[] = {"a", "a and b", "2 of (a, c, b)",
                                       "6 of (a, c, a, a, b, b, s = x)"};

static const char *curve = "bn254";

// The key encrypts and decrypts: streamed, or else in memory.
static void round_trip(const neonpair_user_key *key, const char *policy, int streamed) {
    uint8_t sent[] = "text", received[sizeof sent] = "";
    neonpair_public_key *sender;
    EXPECT(OK, neonpair_user_key_public(key, &sender));
    if (streamed) {
        FILE *file = tmpfile();
        REQUIRE(file != NULL);
        neonpair_encryptor *output;
        EXPECT(OK, neonpair_encryptor_new(sender, policy, NULL, 0, write_file, file, &output));
        EXPECT(OK, neonpair_encryptor_write(output, sent, sizeof sent));
        EXPECT(OK, neonpair_encryptor_finish(output));
        rewind(file);
        neonpair_decryptor *input;
        size_t len;
        EXPECT(OK, neonpair_decryptor_new(key, NULL, 0, read_file, file, &input));
        EXPECT(OK, neonpair_decryptor_read(input, received, sizeof received, &len));
    } else {
        neonpair_bytes *file, *opened;
        neonpair_summary *summary;
        EXPECT(OK, neonpair_encrypt(sender, policy, sent, sizeof sent, NULL, 0, &file));
        EXPECT(OK, neonpair_inspect(CONTENTS(file), &summary));
        EXPECT(OK, neonpair_decrypt(key, CONTENTS(file), NULL, 0, &opened));
        REQUIRE(neonpair_bytes_len(opened) == sizeof sent);
        memcpy(received, CONTENTS(opened));
    }
    REQUIRE(memcmp(sent, received, sizeof sent) == 0);
}

// A user key of a new authority, with each kind of key stored and loaded on the way.
static neonpair_user_key *new_key(const char *const scheme[2]) {
    neonpair_master_key *master;
    neonpair_public_key *sender;
    neonpair_user_key *key;
    neonpair_bytes *stored;
    neonpair_summary *summary;
    EXPECT(OK, neonpair_setup(scheme[0], curve, scheme[1], &master));
    EXPECT(OK, neonpair_master_key_to_bytes(master, &stored));
    EXPECT(OK, neonpair_master_key_from_bytes(CONTENTS(stored), &master));
    EXPECT(OK, neonpair_master_key_public(master, &sender));
    EXPECT(OK, neonpair_public_key_to_bytes(sender, &stored));
    EXPECT(OK, neonpair_public_key_from_bytes(CONTENTS(stored), &sender));
    EXPECT(OK, neonpair_keygen(master, ATTRIBUTES, COUNT(ATTRIBUTES), &key));
    if (strcmp(scheme[0], "fe") != 0) {
        EXPECT(OK, neonpair_delegate(key, ATTRIBUTES, COUNT(ATTRIBUTES), &key));
    }
    EXPECT(OK, neonpair_user_key_to_bytes(key, &stored));
    EXPECT(OK, neonpair_inspect(CONTENTS(stored), &summary));
    EXPECT(OK, neonpair_user_key_from_bytes(CONTENTS(stored), &key));
    return key;
}

// The topics that `every_scheme` leaves out.
static void *other_topics(void *unused) {
    tour_senders(curve);
    tour_files(curve);
    tour_channels(curve);
    tour_signatures(curve);
    return unused;
}

static void *groups(void *unused) {
    tour_groups(curve);
    return unused;
}

static void *bls(void *unused) {
    tour_bls(curve);
    return unused;
}

static void both_sides_of_a_fork(void) {
    const neonpair_user_key *key = new_key(SCHEMES[0]);
    round_trip(key, "a and b", 0);
    groups(NULL);
    pid_t child = fork();
    REQUIRE(child >= 0);
    // Ends a process that hangs.
    alarm(120);
    round_trip(key, "a and b", 0);
    other_topics(NULL);
    groups(NULL);
    bls(NULL);
    if (child == 0) {
        _exit(EXIT_SUCCESS);
    }
    int status;
    REQUIRE(waitpid(child, &status, 0) == child && status == 0);
}

static void *every_scheme(void *unused) {
    for (size_t i = 0; i < COUNT(SCHEMES); i++) {
        const neonpair_user_key *key = new_key(SCHEMES[i]);
        for (size_t j = 0; j < COUNT(POLICIES); j++) {
            round_trip(key, POLICIES[j], j % 2);
        }
    }
    return unused;
}

// `start`, then `middle` inside so many of `open` and `close`. The next call overwrites it.
static const char *nest(const char *start, const char *open, const char *middle, const char *close,
                        int depth) {
    static char text[1 << 14];
    strcpy(text, start);
    for (int i = -depth; i <= depth; i++) {
        strcat(text, i < 0 ? open : i == 0 ? middle : close);
    }
    return text;
}

static void *deepest_text(void *unused) {
    // Each level is three gates, and the key needs every level.
    const char *policy = nest("c or d and ", "2 of (a, c, c or d and ", "b", ")", MAX_DEPTH);
    round_trip(new_key(SCHEMES[1]), policy, 0);
    EXPECT(OK, neonpair_check(policy, ATTRIBUTES, COUNT(ATTRIBUTES), NULL));
    EXPECT(UNSATISFIED, neonpair_check(policy, ATTRIBUTES, 1, NULL));
    neonpair_bytes *warnings;
    EXPECT(OK, neonpair_warnings(policy, ATTRIBUTES, COUNT(ATTRIBUTES), SCHEMES[2][1], &warnings));
    EXPECT(POLICY, neonpair_check(nest("", "(", "a", ")", 1000), ATTRIBUTES, 1, NULL));

    static const char *const BRACKETS[][2] = {
        {"[", "]"}, {"{a.a.a.a.a=", "}"}, {"[{a=", "}]"}, {"[}", ""}, {"{a=]", ""}, {"[{a=},", ""}};
    for (size_t i = 0; i < COUNT(BRACKETS); i++) {
        for (int depth = 4; depth <= 1000; depth += depth / 2) {
            const char *schema = nest("a=", BRACKETS[i][0], "1", BRACKETS[i][1], depth);
            EXPECT(POLICY, neonpair_check("a", ATTRIBUTES, 1, schema));
        }
    }
    return unused;
}

// Runs `work` on a painted stack, and sees how far down the paint has gone.
static int fits(const char *name, void *(*work)(void *)) {
    void *stack;
    pthread_attr_t settings;
    pthread_t thread;
    REQUIRE(posix_memalign(&stack, 1 << 16, PAINTED) == 0);
    memset(stack, PAINT, PAINTED);
    REQUIRE(pthread_attr_init(&settings) == 0);
    REQUIRE(pthread_attr_setstack(&settings, stack, PAINTED) == 0);
    REQUIRE(pthread_create(&thread, &settings, work, NULL) == 0);
    REQUIRE(pthread_join(thread, NULL) == 0);
    size_t used = PAINTED;
    for (const uint8_t *byte = stack; *byte == PAINT; byte++) {
        used--;
    }
    printf("%s on %s, with %s: %zu KiB of stack\n", name, curve, neonpair_backend(), used >> 10);
    return used <= MOST_STACK;
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "fork") == 0) {
        both_sides_of_a_fork();
        return EXIT_SUCCESS;
    }
    REQUIRE(argc == 3 && strcmp(argv[1], "stack") == 0);
    curve = argv[2];
    int all_fit = fits("groups", groups);
    if (strcmp(curve, "type-a") != 0) {
        all_fit &= fits("every scheme", every_scheme);
        all_fit &= fits("senders, files, channels and signatures", other_topics);
        all_fit &= fits("the deepest text", deepest_text);
    }
    if (strcmp(curve, "bls12-381") == 0) {
        all_fit &= fits("BLS", bls);
    }
    REQUIRE(all_fit);
    return EXIT_SUCCESS;
}
