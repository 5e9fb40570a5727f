// Calls every function of neonpair.h, and checks what comes back. Each topic has a file of its own.
//
// Build: cc examples/*.c -I include libneonpair.a -lpthread -ldl -lm -o tour
// Usage: tour [CURVE [TOPIC]]

#include "tour.h"

static const struct {
    const char *name;
    void (*run)(const char *curve);
} TOPICS[] = {{"policies", tour_policies}, {"senders", tour_senders},
              {"files", tour_files},       {"channels", tour_channels},
              {"groups", tour_groups},     {"signatures", tour_signatures},
              {"bls", tour_bls}};

int main(int argc, char **argv) {
    const char *curve = argc > 1 ? argv[1] : "bn462";
    int toured = 0;
    for (size_t i = 0; i < COUNT(TOPICS); i++) {
        if (argc <= 2 || strcmp(argv[2], TOPICS[i].name) == 0) {
            TOPICS[i].run(curve);
            toured++;
        }
    }
    REQUIRE(toured > 0);
    printf("%s on %s passed, with %s\n", argc > 2 ? argv[2] : "every topic", curve,
           neonpair_backend());
    return EXIT_SUCCESS;
}
